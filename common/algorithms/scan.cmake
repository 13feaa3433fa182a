vkladder_add_shader(${target} FAMILY scan INLINE SUBGROUP_BUILDS
  "${kernels}/many_items.comp"
  "${kernels}/fallback.comp")
