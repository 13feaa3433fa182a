add_library(${NAME}-variants STATIC variants.c)
target_include_directories(${NAME}-variants PUBLIC .)
target_link_libraries(${NAME}-variants PUBLIC vkladder::radix_sort PRIVATE vkladder::scan)
vkladder_add_shader(${NAME}-variants FAMILY radix_pass
  "${SHADERS}/count_digits.comp"
  "${SHADERS}/one_bit.comp"
  "${SHADERS}/digits.comp"
  "${SHADERS}/reorder.comp")

add_executable(${NAME} main.c reference.c)
target_link_libraries(${NAME} PRIVATE ${NAME}-variants vkladder::sample vkladder::sort_harness)

# The minimal form.
add_executable(${NAME}-minimal minimal.c)
target_link_libraries(${NAME}-minimal PRIVATE vkladder::gpu)
vkladder_add_shader(${NAME}-minimal "${SHADERS}/minimal_split.comp")
