# The simulation. It depends only on gpu.h, so it can be copied into another program.
add_library(${NAME}-algorithm STATIC life.c choose_tile.c)
target_include_directories(${NAME}-algorithm PUBLIC .)
target_link_libraries(${NAME}-algorithm PUBLIC vkladder::gpu)
vkladder_add_shader(${NAME}-algorithm FAMILY life
  "${SHADERS}/ping_pong.comp"
  "${SHADERS}/sampled.comp"
  "${SHADERS}/tiled.comp"
  "${SHADERS}/adder.comp"
  "${SHADERS}/packed.comp"
  "${SHADERS}/registers.comp"
  "${SHADERS}/support/spans_to_image.comp"
  "${SHADERS}/support/image_to_spans.comp"
  "${SHADERS}/support/spans_to_bits.comp"
  "${SHADERS}/support/bits_to_spans.comp")

add_executable(${NAME} main.c checker.c grid.c initial_state.c output.c reference.c
                       sparse_reference.c universe.c viewer.c)
target_include_directories(${NAME} PRIVATE "${SHADERS}/support") # palette.h
target_link_libraries(${NAME} PRIVATE ${NAME}-algorithm vkladder::sample vkladder::life_io
                                      vkladder::media)
foreach(shader bounding_box extract population render soup translate view)
  vkladder_add_shader(${NAME} "${SHADERS}/support/${shader}.comp")
endforeach()

# The minimal form.
add_executable(${NAME}-minimal minimal.c)
target_link_libraries(${NAME}-minimal PRIVATE vkladder::gpu)
vkladder_add_shader(${NAME}-minimal "${SHADERS}/conway.comp")
