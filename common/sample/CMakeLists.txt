add_library(vkladder_sample STATIC
  copy.c numbers.c options.c profile.c report.c sample.c status.c timing.c)
add_library(vkladder::sample ALIAS vkladder_sample)
target_include_directories(vkladder_sample PUBLIC .)
target_link_libraries(vkladder_sample PUBLIC vkladder::gpu vkladder::io m)
vkladder_add_shader(vkladder_sample copy.comp)
