add_unit_test(number_file vkladder::io)
add_unit_test(output_file vkladder::io)
