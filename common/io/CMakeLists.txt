add_library(vkladder_io STATIC
  error_message.c npy.c number_file.c number_table.c number_text.c output_file.c
  table_cell.c)
add_library(vkladder::io ALIAS vkladder_io)
target_include_directories(vkladder_io PUBLIC .)
target_link_libraries(vkladder_io PUBLIC m)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/life/CMakeLists.txt") # only Life's template holds it
  add_subdirectory(life)
endif()
