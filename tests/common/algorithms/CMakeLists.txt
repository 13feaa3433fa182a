add_algorithm_test(histogram 02-shared-memory vkladder::histogram)
add_algorithm_test(scan 04-prefix-sum vkladder::scan)
add_algorithm_test(workgroup 04-prefix-sum vkladder::scan)
vkladder_add_shader(test_workgroup SUBGROUP_BUILDS workgroup.comp)

add_library(sort_trial STATIC trial.c)
target_link_libraries(sort_trial PUBLIC fixture vkladder::sort_harness)
add_algorithm_test(counting_sort 05-counting-sort vkladder::counting_sort sort_trial)
add_algorithm_test(radix_sort 06-radix-sort vkladder::radix_sort sort_trial)

foreach(name scan workgroup counting_sort radix_sort)
  vary_subgroup_size(${name})
endforeach()
