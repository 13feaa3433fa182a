vkladder_add_shader(${target} FAMILY counting INLINE SUBGROUP_BUILDS
  "${kernels}/count_chunks.comp"
  "${kernels}/scan_chunks.comp"
  "${kernels}/stable.comp"
  "${kernels}/fill_keys.comp"
  "${kernels}/values_only.comp"
  "${kernels}/prefetched.comp")
