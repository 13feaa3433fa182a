add_library(${NAME}-variants STATIC variants.c)
target_include_directories(${NAME}-variants PUBLIC .)
target_link_libraries(${NAME}-variants PUBLIC vkladder::histogram)
vkladder_add_shader(${NAME}-variants FAMILY count_bytes
  "${SHADERS}/global_atomics.comp"
  "${SHADERS}/shared_bins.comp"
  "${SHADERS}/wide_loads.comp")

add_executable(${NAME} main.c reference.c)
target_link_libraries(${NAME} PRIVATE ${NAME}-variants vkladder::sample)

# The minimal form.
add_executable(${NAME}-minimal minimal.c)
target_link_libraries(${NAME}-minimal PRIVATE vkladder::gpu)
vkladder_add_shader(${NAME}-minimal "${SHADERS}/minimal.comp")
