foreach(script print run reject limits)
  add_command_test(reflection-${script} ${script} "${VKLADDER_GLSLANG}" "${CMAKE_C_COMPILER}")
endforeach()
