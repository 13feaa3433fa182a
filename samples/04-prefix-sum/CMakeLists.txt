add_library(${NAME}-variants STATIC variants.c)
target_include_directories(${NAME}-variants PUBLIC .)
target_link_libraries(${NAME}-variants PUBLIC vkladder::scan)
vkladder_add_shader(${NAME}-variants "${SHADERS}/doubling.comp")
vkladder_add_shader(${NAME}-variants FAMILY scan_tiles
  "${SHADERS}/shared_memory.comp"
  "${SHADERS}/subgroups.comp")
vkladder_add_shader(${NAME}-variants INLINE SUBGROUP_BUILDS "${SHADERS}/look_back.comp")

add_executable(${NAME} main.c reference.c)
target_link_libraries(${NAME} PRIVATE ${NAME}-variants vkladder::sample)

# The minimal form.
add_executable(${NAME}-minimal minimal.c)
target_link_libraries(${NAME}-minimal PRIVATE vkladder::gpu)
vkladder_add_shader(${NAME}-minimal "${SHADERS}/minimal.comp")
