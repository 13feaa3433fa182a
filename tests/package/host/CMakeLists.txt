# A C++ project outside the checkout, with a Vulkan device of its own.
cmake_minimum_required(VERSION 4.4)
project(host LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(vkladder GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(vkladder)
else()
  find_package(vkladder 0.1 REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # GCC's scanner rejects the non-ASCII prefix of installed.sh
foreach(host with-loader with-volk)
  add_executable(${host} main.cpp)
  target_compile_options(${host} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Werror)
  target_link_libraries(${host} PRIVATE vkladder::scan vkladder::radix_sort)
  vkladder_add_shader(${host} triple.comp)
endforeach()

find_package(Vulkan REQUIRED)
target_link_libraries(with-loader PRIVATE Vulkan::Vulkan)
target_compile_definitions(with-volk PRIVATE OWN_VOLK)

add_subdirectory(c11)
