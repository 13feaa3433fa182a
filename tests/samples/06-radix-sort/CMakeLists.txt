add_algorithm_test(radix_sort_variants 06-radix-sort 06-radix-sort-variants sort_fixture)
vary_subgroup_size(radix_sort_variants)
add_strict_test(radix_sort_variants_small small test_radix_sort_variants "strict_small_*")

add_command_test(command-radix_sort command)
