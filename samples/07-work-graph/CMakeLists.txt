# The runtime and its build tool. They depend only on the helper, so other projects can copy them.
add_library(${NAME}-runtime STATIC runtime/work_graph.c)
target_include_directories(${NAME}-runtime PUBLIC runtime "${SHADERS}/runtime")
target_link_libraries(${NAME}-runtime PUBLIC vkladder::gpu)
set_target_properties(${NAME}-runtime PROPERTIES SHADER_DIRECTORY "${SHADERS}/runtime")
vkladder_add_shader(${NAME}-runtime "${SHADERS}/runtime/graph_start.comp")

add_executable(${NAME}-compiler compiler/main.c compiler/parse.c compiler/link.c
                                compiler/write_shader.c compiler/write_header.c)
target_include_directories(${NAME}-compiler PRIVATE "${SHADERS}/runtime")
target_compile_options(${NAME}-compiler PRIVATE -O0) # optimizing it costs more time than it saves
set_target_properties(${NAME}-compiler PROPERTIES RUNTIME_OUTPUT_DIRECTORY compiler)
include(runtime/work_graph.cmake)

# The three workloads.
add_executable(${NAME} main.c workload.c numbers.c tree.c tree_reference.c
                       mandelbrot.c mandelbrot_reference.c mandelbrot_image.c)
target_include_directories(${NAME} PRIVATE "${SHADERS}/mandelbrot") # subdivision.h
target_link_libraries(${NAME} PRIVATE vkladder::sample vkladder::media)
set_source_files_properties(mandelbrot_reference.c PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
work_graph_add(${NAME} numbers "${SHADERS}/numbers" numbers.glsl deal.glsl evens.glsl odds.glsl)
work_graph_add(${NAME} tree "${SHADERS}/tree" tree.glsl begin.glsl visit.glsl)
work_graph_add(${NAME} mandelbrot "${SHADERS}/mandelbrot"
               mandelbrot.glsl frame.glsl divide.glsl fill.glsl iterate.glsl)
vkladder_add_shader(${NAME} "${SHADERS}/mandelbrot/per_pixel.comp")

# The minimal form: one indirect dispatch, with no graph.
add_executable(${NAME}-minimal minimal.c)
target_link_libraries(${NAME}-minimal PRIVATE vkladder::gpu)
vkladder_add_shader(${NAME}-minimal "${SHADERS}/minimal/filter.comp")
vkladder_add_shader(${NAME}-minimal "${SHADERS}/minimal/square.comp")
