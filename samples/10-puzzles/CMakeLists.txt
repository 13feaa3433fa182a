add_executable(${NAME} main.c access_limits.c checker.c correctness.c hints.c logged_run.c puzzles.c
                       result_table.c shader_scan.c subgroup_sizes.c test_case.c)
target_link_libraries(${NAME} PRIVATE vkladder::analyzer vkladder_compile vkladder::sample)

# The puzzles are compiled at run time, so that an edit needs no build.
target_compile_definitions(${NAME} PRIVATE "SHADER_DIRECTORY=\"${SHADERS}\"")
