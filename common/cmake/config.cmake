# The package configuration file, installed as lib/cmake/vkladder/vkladder-config.cmake.
cmake_policy(VERSION 4.4) # an older CMake stops here, with both versions in its message
include("${CMAKE_CURRENT_LIST_DIR}/find_vulkan.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_shader.cmake")
cmake_path(SET vkladder_SHADER_LIBRARY NORMALIZE
           "${CMAKE_CURRENT_LIST_DIR}/../../../share/vkladder/shaders/lib")
set_property(GLOBAL PROPERTY VKLADDER_SHADER_LIBRARY "${vkladder_SHADER_LIBRARY}")
