add_command_test(command-shader_toy command)
add_window_test(window-shader_toy window)
add_window_test(loop_limit-shader_toy loop_limit)
