find_package(GIF REQUIRED)
find_package(PNG REQUIRED)
add_unit_test(media vkladder::media GIF::GIF PNG::PNG)
