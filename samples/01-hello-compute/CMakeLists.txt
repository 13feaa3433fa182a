add_executable(${NAME} main.c)
target_link_libraries(${NAME} PRIVATE vkladder::gpu)
vkladder_add_shader(${NAME} "${SHADERS}/twice.comp")
