# A loop that the driver truncates is an error, in a file and in the window. A driver without a loop
# limit must give the exact count.
. "$ROOT/tests/support/display.sh"

# write_shader EXPRESSION
write_shader() {
    sed "s/? ITERATION_COUNT/? $1/" "$ROOT/tests/samples/08-shader-toy/long_loop.comp" >loop.comp
}

assert_first_pixel() {
    assert_equal "$(convert loop.png -format '%[hex:p{0,0}]' info:)" "$1FF"
}

write_shader 60000
assert_success 08-shader-toy --input loop.comp --size 8 --output loop.png
assert_first_pixel 00EA60

write_shader 70000
if 08-shader-toy --input loop.comp --size 8 --output loop.png >"$out" 2>"$err"; then
    assert_first_pixel 011170
    exit 0
fi
assert_stderr_matches "loop.comp reached this driver's loop limit"
assert_first_pixel 00EA60

# In the window, the trial frame detects it, and the previous shader keeps running.
write_shader 1000
open_window 08-shader-toy --input loop.comp --size 64
wait_until pixels_equal 0,0=0003E8
write_shader 70000
wait_until title_matches '^ERROR loop.comp: .*loop limit'
pixels_equal 0,0=0003E8 || fail_test "the previous shader stopped running"

# A loop that first exceeds the limit in a later frame ends the program, with the reason.
write_shader '2000 + 70000 * pressed'
wait_until pixels_equal 0,0=0007D0
xdotool mousemove 8 8 click 1
wait_for_exit 77
assert_stderr_matches 'The window closes because of that error, in frame [0-9]+ of loop.comp'
