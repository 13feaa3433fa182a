# The check of 03-game-of-life fails when a shader computes a wrong cell.
. "$ROOT/tests/support/assert.sh"

# The fault sets the last cell. On a grid that is 8 cells wide, it clears a cell in the middle instead.
inject_fault "$1" ping_pong.comp 'ivec2 target = width == 8 ? ivec2(3, 1999) : ivec2(width, height) - 1;
    if (ivec2(gl_GlobalInvocationID.xy) == target) imageStore(next_image, target, uvec4(width != 8));'
inject_fault "$1" conway.comp 'if (gl_GlobalInvocationID.x == 0) imageStore(next_image, ivec2(0, gl_GlobalInvocationID.y), uvec4(1));'

assert_exit_status 1 03-game-of-life --input glider --size 20x10 --generations 1 --variant all --json
assert_stderr_matches 'wrong result at index 199: expected dead, got alive$'
assert_stderr_matches 'cell \(19, 9\) at generation 1$'
assert_report_matches '(.check == "failed") == (.variant == "ping-pong")'

# assert_only_ping_pong_fails COVERAGE OPTION... also runs `packed`, whose row shows the coverage.
assert_only_ping_pong_fails() {
    coverage=$1
    shift
    assert_exit_status 1 03-game-of-life --variant ping-pong,packed --json "$@"
    assert_report_matches ".check == if .variant == \"packed\" then \"$coverage\" else \"failed\" end"
}
for edge in wrap dead; do
    assert_only_ping_pong_fails sampled --input glider --size 8192x8000 --generations 1 --edge $edge
    assert_stderr_matches 'wrong result at index 65535999: expected dead, got alive$'
done

# The fault destroys a blinker at once. The last generations are then empty, and consistent.
printf 'x = 3, y = 1\n3o!\n' >blinker.rle
assert_only_ping_pong_fails sampled --input blinker.rle --size 8x3999 --generations 2100
assert_stderr_matches 'expected alive, got dead$'
assert_stderr_matches 'at generation 128$'

# On the unbounded plane, with the sparse reference, and with too many cells for it.
assert_only_ping_pong_fails full --input glider --generations 1
assert_stderr_matches 'expected dead, got alive$'
{ yes '600o$' | head -n 599 && echo '600o!'; } >square.rle
assert_only_ping_pong_fails sampled --input square.rle --generations 1
assert_stderr_matches 'expected dead, got alive$'

assert_exit_status 1 03-game-of-life-minimal
assert_stdout_matches 'wrong result at index [0-9]+: expected (0, got 1|1, got 0)$'
