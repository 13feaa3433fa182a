# The shipped library: vkladder::NAME, with NAME.h. NAME.cmake lists its kernels. A template holds
# only the algorithms that it links.

# The private code that the algorithms share. Each archive contains a copy.
set(support ${target_prefix}_algorithm_support)
add_library(${support} OBJECT tuning.c validation.c)
target_link_libraries(${support} PRIVATE vkladder::gpu)

foreach(name histogram scan counting_sort radix_sort)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${name}.c")
    set(target ${target_prefix}_${name})
    set(kernels "${shader_library}/../algorithms/${name}")
    add_library(${target} STATIC ${name}.c $<TARGET_OBJECTS:${support}>)
    add_library(${target_prefix}::${name} ALIAS ${target})
    target_sources(${target} PUBLIC FILE_SET HEADERS FILES ${name}.h operators.h)
    target_link_libraries(${target} PUBLIC vkladder::gpu)
    include(${name}.cmake)
  endif()
endforeach()
