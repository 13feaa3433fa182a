# The sort itself. It needs only the helper, so you can lift it into another program.
add_library(${NAME}-algorithm STATIC counting_sort.c)
target_include_directories(${NAME}-algorithm PUBLIC .)
target_link_libraries(${NAME}-algorithm PUBLIC vkladder::gpu)
vkladder_add_shader(${NAME}-algorithm FAMILY counting INLINE
  "${SHADERS}/count_keys.comp"
  "${SHADERS}/global_atomics.comp"
  SUBGROUP_BUILDS
  "${SHADERS}/scan_buckets.comp"
  "${SHADERS}/find_starts.comp"
  "${SHADERS}/reserved.comp"
  "${SHADERS}/staggered.comp"
  "${SHADERS}/masked.comp"
  "${SHADERS}/count_chunks.comp"
  "${SHADERS}/scan_chunks.comp"
  "${SHADERS}/stable.comp"
  "${SHADERS}/fill_keys.comp"
  "${SHADERS}/values_only.comp"
  "${SHADERS}/prefetched.comp")

add_executable(${NAME} main.c reference.c)
target_link_libraries(${NAME} PRIVATE ${NAME}-algorithm vkladder::sample)
