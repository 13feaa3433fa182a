# Life pattern files.
add_library(vkladder_life_io STATIC
  file_contents.c format_life_105.c format_life_106.c format_plaintext.c format_rle.c
  pattern_builder.c pattern_parse.c pattern_read.c pattern_rule.c rle_writer.c text_span.c)
add_library(vkladder::life_io ALIAS vkladder_life_io)
target_include_directories(vkladder_life_io PUBLIC .)
target_link_libraries(vkladder_life_io PUBLIC vkladder::io)

find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  target_link_libraries(vkladder_life_io PRIVATE ZLIB::ZLIB)
  target_compile_definitions(vkladder_life_io PUBLIC HAVE_ZLIB)
else()
  message(STATUS "No gzipped patterns: install zlib (Debian: zlib1g-dev) to get them")
endif()
