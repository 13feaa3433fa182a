foreach(script answers command diagnostics)
  add_command_test(puzzles-${script} ${script})
endforeach()
