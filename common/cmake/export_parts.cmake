# Reads the dependency graph of common/ from its CMake files, as text, so that exporting needs no
# compiler and does not depend on which optional libraries are installed.
#
# A part is a target vkladder_PART, or vkladder::PART. It is defined by the paragraph of a
# CMakeLists.txt that adds this target, or by PART.cmake beside that file. It depends on the parts
# that its definition names, and on those named by the paragraphs that define no part.
set(definition_pattern "add_(library|executable)\\(vkladder_([a-z_0-9]+)")

# Moves the first paragraph of the variable `text` to the variable `paragraph`.
function(pop_paragraph)
  string(REGEX MATCH "^\n*([^\n]+\n?)*\n*" paragraph "${text}")
  string(LENGTH "${paragraph}" length)
  string(SUBSTRING "${text}" ${length} -1 text)
  return(PROPAGATE text paragraph)
endfunction()

# Sets directory_of_PART and definition_of_PART for each part, and shared_text_of_DIRECTORY.
macro(read_part_definitions)
  file(GLOB_RECURSE list_files RELATIVE "${root}" "${root}/common/*/CMakeLists.txt")
  foreach(list_file IN LISTS list_files)
    cmake_path(GET list_file PARENT_PATH directory)
    file(READ "${root}/${list_file}" text)
    while(NOT text STREQUAL "")
      pop_paragraph()
      if(paragraph MATCHES "${definition_pattern}")
        set(directory_of_${CMAKE_MATCH_2} ${directory})
        set(definition_of_${CMAKE_MATCH_2} "${paragraph}")
      else()
        string(APPEND shared_text_of_${directory} "${paragraph}")
      endif()
    endwhile()
    file(GLOB part_files "${root}/${directory}/*.cmake")
    foreach(part_file IN LISTS part_files)
      cmake_path(GET part_file STEM part)
      set(directory_of_${part} ${directory})
      file(READ "${part_file}" definition_of_${part})
    endforeach()
  endforeach()
endmacro()

# Appends to the list `parts` those that `commands` depend on, directly or indirectly.
function(collect_parts commands)
  string(REGEX REPLACE "(^|[ \n])#[^\n]*" "" commands "${commands}")
  string(REPLACE "vkladder_add_shader" "vkladder::shadergen" commands "${commands}")
  string(REGEX MATCHALL "(vkladder|{target_prefix})(::|_)[a-z_0-9]+" names "${commands}")
  list(TRANSFORM names REPLACE "^(vkladder|{target_prefix})(::|_)" "")
  foreach(part IN LISTS names)
    if(DEFINED directory_of_${part} AND NOT part IN_LIST parts)
      list(APPEND parts ${part})
      collect_parts("${definition_of_${part}}\n${shared_text_of_${directory_of_${part}}}")
    endif()
  endforeach()
  return(PROPAGATE parts)
endfunction()

# Sets `commands` to the CMakeLists.txt of `directory`, less the definitions that are not in `parts`.
function(get_directory_commands directory)
  file(READ "${root}/${directory}/CMakeLists.txt" text)
  set(commands "")
  while(NOT text STREQUAL "")
    pop_paragraph()
    if(NOT paragraph MATCHES "${definition_pattern}" OR CMAKE_MATCH_2 IN_LIST parts)
      string(APPEND commands "${paragraph}")
    endif()
  endwhile()
  string(REGEX REPLACE "\n+$" "\n" commands "${commands}")
  return(PROPAGATE commands)
endfunction()
