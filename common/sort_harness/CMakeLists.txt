add_library(vkladder_sort_harness STATIC sort_job.c)
add_library(vkladder::sort_harness ALIAS vkladder_sort_harness)
target_include_directories(vkladder_sort_harness PUBLIC .)
target_link_libraries(vkladder_sort_harness PUBLIC vkladder::sample)
