# Vulkan does not define how gl_LocalInvocationID maps to subgroups and their lanes. These tests number
# the subgroups and invocations in reverse, which affects only a shader that assumes a mapping.
configure_file(glslang.in glslang @ONLY)
set(VKLADDER_GLSLANG "${CMAKE_CURRENT_BINARY_DIR}/glslang")
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF) # clang-tidy checks these sources in their own targets

set(target_prefix backwards)
get_property(shader_library GLOBAL PROPERTY VKLADDER_SHADER_LIBRARY)
add_subdirectory("${PROJECT_SOURCE_DIR}/common/algorithms" algorithms EXCLUDE_FROM_ALL)

# Makes a sample's target link the reversed library.
function(link_reversed_library target)
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_target_property(libraries ${target} ${property})
    list(TRANSFORM libraries REPLACE "vkladder::(histogram|scan|counting_sort|radix_sort)"
                                     "backwards::\\1")
    set_target_properties(${target} PROPERTIES ${property} "${libraries}")
  endforeach()
endfunction()

# add_reversed_sample(<sample> [<argument>...]) defines the sample's targets. Given arguments, it also
# runs the sample, which checks its results.
function(add_reversed_sample sample)
  set(NAME backwards-${sample})
  set(SHADERS "${PROJECT_SOURCE_DIR}/shaders/${sample}")
  add_subdirectory("${PROJECT_SOURCE_DIR}/samples/${sample}" ${sample} EXCLUDE_FROM_ALL)
  if(TARGET ${NAME}-variants)
    link_reversed_library(${NAME}-variants)
  endif()
  if(ARGN)
    set_target_properties(${NAME} PROPERTIES EXCLUDE_FROM_ALL OFF)
    add_test(NAME ${sample}_backwards COMMAND ${NAME} ${ARGN})
    set_tests_properties(${sample}_backwards PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
  endif()
endfunction()

# The teaching variants that use subgroup operations, and then the library.
add_reversed_sample(02-shared-memory)
add_reversed_sample(03-game-of-life --variant registers --size 331x167 --generations 9)
add_reversed_sample(04-prefix-sum --variant subgroups,many-items --size 9001)
add_reversed_sample(05-counting-sort)
add_reversed_sample(06-radix-sort --variant one-bit,digits,reorder --size 9001 --pairs)
add_races(races_backwards backwards- backwards 24)

add_executable(test_workgroup_backwards ../../common/algorithms/test_workgroup.c
                                        "${PROJECT_SOURCE_DIR}/samples/04-prefix-sum/reference.c")
target_link_libraries(test_workgroup_backwards PRIVATE fixture backwards::scan
                                                       vkladder::sample)
target_include_directories(test_workgroup_backwards PRIVATE
                           "${PROJECT_SOURCE_DIR}/samples/04-prefix-sum")
vkladder_add_shader(test_workgroup_backwards SUBGROUP_BUILDS ../../common/algorithms/workgroup.comp)
add_test(NAME workgroup_backwards COMMAND test_workgroup_backwards)
set_tests_properties(workgroup_backwards PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
