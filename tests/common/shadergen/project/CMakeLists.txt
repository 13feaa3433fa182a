# The project that test_add_shader.cmake copies, edits and builds. It borrows the shader tool.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C)

include("${ADD_SHADER}")
set_property(GLOBAL PROPERTY VKLADDER_SHADER_LIBRARY "${PROJECT_SOURCE_DIR}/lib")
add_executable(vkladder::shadergen IMPORTED)
set_target_properties(vkladder::shadergen PROPERTIES IMPORTED_LOCATION "${SHADERGEN}")

add_library(user OBJECT user.c)
target_include_directories(user PRIVATE ${INCLUDES})
vkladder_add_shader(user FAMILY pair first.comp second.comp)
