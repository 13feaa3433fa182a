add_command_test(command-prefix_sum command)

foreach(name scan_reference scan_variants)
  add_unit_test(${name} fixture vkladder::sample 04-prefix-sum-variants)
  target_sources(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/samples/04-prefix-sum/reference.c")
endforeach()
vary_subgroup_size(scan_variants)
add_strict_test(strict-scan_variants small test_scan_variants "strict_*")
