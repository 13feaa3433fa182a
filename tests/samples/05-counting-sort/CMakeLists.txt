add_algorithm_test(counting_sort_variants 05-counting-sort 05-counting-sort-variants sort_fixture)
vary_subgroup_size(counting_sort_variants)
add_strict_test(counting_sort_variants_small small test_counting_sort_variants "strict_small_*")

add_command_test(command-counting_sort command)
