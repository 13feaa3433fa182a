add_executable(${NAME} main.c demo.c describe.c job.c names.c scalar.c values.c)
target_link_libraries(${NAME} PRIVATE vkladder_compile vkladder::sample)
vkladder_add_shader(${NAME} "${SHADERS}/bounce.comp")
