# The manual's examples, as a C11 project.
project(c11 LANGUAGES C)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-pedantic-errors)

add_executable(scale "${EXAMPLE_DIRECTORY}/scale.c")
target_link_libraries(scale PRIVATE vkladder::gpu)
vkladder_add_shader(scale "${EXAMPLE_DIRECTORY}/scale.comp")

add_executable(running_sums "${EXAMPLE_DIRECTORY}/running_sums.c")
target_link_libraries(running_sums PRIVATE vkladder::scan)

add_executable(depth_order "${EXAMPLE_DIRECTORY}/depth_order.c")
target_link_libraries(depth_order PRIVATE vkladder::radix_sort)
