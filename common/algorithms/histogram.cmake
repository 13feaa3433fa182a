vkladder_add_shader(${target} FAMILY histogram "${kernels}/clear.comp" "${kernels}/banked.comp")
