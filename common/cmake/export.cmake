# cmake -P common/cmake/export.cmake -- SAMPLE DIR [--minimal]
#
# Copies a sample into a self-contained project. The project is written under a temporary name and
# then renamed, so its creation is atomic.
cmake_minimum_required(VERSION 4.4)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")

function(exit_with_error error_message)
  message(NOTICE "${error_message}")
  cmake_language(EXIT 1)
endfunction()

# Arguments are not stored in a list, which would split them at a semicolon.
set(minimal OFF)
set(argument_count 0)
foreach(i RANGE 4 ${CMAKE_ARGC})
  if("${CMAKE_ARGV${i}}" STREQUAL "--minimal")
    set(minimal ON)
  elseif("${CMAKE_ARGV${i}}" MATCHES "^-")
    exit_with_error("${CMAKE_ARGV${i}} is not an option. The only one is --minimal.")
  elseif(NOT "${CMAKE_ARGV${i}}" STREQUAL "")
    math(EXPR argument_count "${argument_count} + 1")
    set(argument${argument_count} "${CMAKE_ARGV${i}}")
  endif()
endforeach()
if(NOT argument_count EQUAL 2)
  exit_with_error("Expected a sample and a new directory: SAMPLE DIR [--minimal]")
endif()
set(requested_sample "${argument1}")
set(output_directory "${argument2}")

# 04, 4 and prefix-sum also select 04-prefix-sum.
file(GLOB samples RELATIVE "${root}/samples" "${root}/samples/[0-9]*")
foreach(sample IN LISTS samples)
  string(REGEX MATCH "^(0?([0-9]+))-(.*)" _ "${sample}")
  set(aliases ${CMAKE_MATCH_0} ${CMAKE_MATCH_1} ${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
  if(requested_sample IN_LIST aliases)
    list(APPEND name ${sample})
  endif()
endforeach()
if(NOT DEFINED name)
  list(JOIN samples ", " samples)
  exit_with_error("There is no sample \"${requested_sample}\". There are: ${samples}")
elseif(name MATCHES ";")
  list(JOIN name " and " name)
  exit_with_error("\"${requested_sample}\" matches ${name}. Give the full name.")
elseif(minimal AND NOT EXISTS "${root}/samples/${name}/minimal.c")
  exit_with_error("${name} has no minimal.c. Omit --minimal.")
endif()

cmake_path(ABSOLUTE_PATH output_directory) # in a script, relative to the working directory
string(REGEX REPLACE "(.)/+$" "\\1" output_directory "${output_directory}")
cmake_path(GET output_directory PARENT_PATH parent_directory)
if(EXISTS "${output_directory}" OR IS_SYMLINK "${output_directory}")
  exit_with_error("${output_directory} exists already. Name a new directory.")
elseif(NOT IS_DIRECTORY "${parent_directory}")
  exit_with_error("The parent directory ${parent_directory} does not exist.")
endif()

# An error terminates a CMake script, so a child process writes the files and this one cleans up.
string(RANDOM suffix)
set(temporary_directory "${parent_directory}/.partial-${suffix}")
execute_process(
  COMMAND "${CMAKE_COMMAND}" "-Droot=${root}" "-Dproject=${temporary_directory}" -DNAME=${name}
          -Dminimal=${minimal} -P "${CMAKE_CURRENT_LIST_DIR}/export_files.cmake"
  RESULT_VARIABLE error)
if(NOT error)
  file(RENAME "${temporary_directory}" "${output_directory}" RESULT error)
endif()
if(error)
  file(REMOVE_RECURSE "${temporary_directory}")
  exit_with_error("Cannot write ${output_directory}. No file was created.")
endif()
message("Copied ${name} to ${output_directory}\nTo build and check it, run in that directory:\n"
        "  cmake -B build && cmake --build build --parallel && ctest --test-dir build")
if(output_directory MATCHES "[\"#;<>|[\\]|\\$[({]|...:")
  message([[If that fails, move it: CMake and Make mishandle " # : ; < > | [ \ $( ${ in a path.]])
endif()
