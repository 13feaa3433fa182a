add_command_test(command-histogram command)

add_unit_test(histogram_variants fixture vkladder::sample 02-shared-memory-variants)
target_sources(test_histogram_variants PRIVATE
               "${PROJECT_SOURCE_DIR}/samples/02-shared-memory/reference.c")
add_strict_test(strict-histogram_variants small test_histogram_variants "strict_*")
