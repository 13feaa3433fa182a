add_unit_test(work_graph fixture)
work_graph_add(test_work_graph coverage nodes coverage.glsl left.glsl right.glsl
               array_fixed_grid.glsl array_dynamic_grid.glsl array_forward.glsl fan_out.glsl
               branch.glsl violate.glsl)
work_graph_add(test_work_graph hashing nodes hashing.glsl produce.glsl hash.glsl)

add_command_test(work_graph_compiler compiler $<TARGET_FILE:07-work-graph-compiler>)
add_command_test(command-work_graph command)

add_command_test(work_graph_native native)
set_tests_properties(work_graph_native PROPERTIES SKIP_RETURN_CODE 77)

# The runtime uses no subgroup operations, but its barriers must hold at every subgroup size. These
# runs also have the minimum limits, on a device that does not report itself as a CPU.
foreach(width 128 512)
  add_strict_test(work_graph_width_${width} small test_work_graph "subgroups_*")
  set_property(TEST work_graph_width_${width} APPEND PROPERTY ENVIRONMENT
               LP_NATIVE_VECTOR_WIDTH=${width}
               "MESA_SHADER_CACHE_DIR=${shader_cache}/${width}")
endforeach()
