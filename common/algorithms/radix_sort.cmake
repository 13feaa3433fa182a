vkladder_add_shader(${target} FAMILY radix INLINE SUBGROUP_BUILDS
  "${kernels}/count_all.comp"
  "${kernels}/onesweep.comp")
