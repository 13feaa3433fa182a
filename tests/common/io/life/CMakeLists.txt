add_unit_test(pattern vkladder::life_io)
