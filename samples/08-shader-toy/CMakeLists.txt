add_executable(${NAME} main.c animation.c check.c live.c palette.c shader_source.c toy.c trial.c)
target_link_libraries(${NAME} PRIVATE vkladder::sample vkladder::media vkladder_compile)

# The program reloads these from their sources. It falls back on the built-in copies if it is moved
# to a machine without them.
target_compile_definitions(${NAME} PRIVATE "SHADER_DIRECTORY=\"${SHADERS}\"")
vkladder_add_shader(${NAME} FAMILY toy
  "${SHADERS}/sunset.comp"
  "${SHADERS}/flame.comp"
  "${SHADERS}/slime.comp"
  "${SHADERS}/test_card.comp")
