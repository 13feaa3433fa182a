# The shader toy in a window: reloading, errors, resizing, the mouse and the keys.
. "$ROOT/tests/support/display.sh"

mkdir "mes shaders; é"
shader="mes shaders; é/mine.comp"
tint="mes shaders; é/tint.glsl"

# print_shader EXPRESSION [DECLARATION] prints a shader with that expression, in bytes, on line 6.
print_shader() {
    printf '#version 460\n#extension GL_GOOGLE_include_directive : require\n#include "toy.glsl"\n'
    printf '%s\nvec3 paint(ivec2 pixel) {\n    return vec3(%s) / 255;\n}\n' "${2-}" "$1"
}

# It starts with a shader that does not compile, and waits for one that does.
print_shader 'oops' >"$shader"
open_window 08-shader-toy --input "$shader" --size 200x120
wait_until title_matches "^ERROR mine.comp:6: 'oops'"
wait_until pixels_equal 5,5=000000
print_shader 'pixel, 7' >"$shader"
wait_until pixels_equal 0,0=000007 199,119=C77707
wait_until title_matches '^mine.comp, 200x120$'

# An error is reported with its line, and the previous shader keeps running: it fills a larger window.
print_shader 'pixel, typo' >"$shader"
wait_until title_matches "^ERROR mine.comp:6: 'typo'"
assert_stderr_matches '^ +6 \|     return vec3\(pixel, typo\) / 255;$'
xdotool windowsize "$window" 251 131
wait_until pixels_equal 250,130=FA8207

# Saved by renaming, and with an old timestamp.
print_shader 'resolution, 1' >new
touch -r "$shader" new
mv new "$shader"
wait_until pixels_equal 0,0=FB8301
for size in '1 1' '300 17' '33 250' '240 160'; do
    # shellcheck disable=SC2086 # a width and a height
    xdotool windowsize "$window" $size
    wait_until title_matches ", $(echo "$size" | tr ' ' x)$"
done
wait_until pixels_equal 239,159=F0A001

# An include that is missing, appears, changes and breaks.
print_shader 'TINT' '#include "tint.glsl"' >"$shader"
wait_until title_matches '^ERROR mine.comp:4: .*tint.glsl'
echo 'const vec3 TINT = vec3(1, 2, 3);' >"$tint"
wait_until pixels_equal 9,9=010203
echo 'const vec3 TINT = vec3(4, 5, 6);' >"$tint"
wait_until pixels_equal 9,9=040506
echo 'const vec3 TINT = wrong;' >"$tint"
wait_until title_matches '^ERROR tint.glsl:1: '
assert_stderr_matches '^ +1 \| const vec3 TINT = wrong;$'

# A shader that exceeds the device's limits, one with unsupported resources, and a deleted file do
# not end the program.
print_shader 'tile[frame] = time' 'shared float tile[1000000];' >"$shader"
wait_until title_matches '^ERROR mine.comp: .*4000000 bytes of shared memory'
print_shader 'extra' 'layout(binding = 5) buffer Extra { float extra; };' >"$shader"
wait_until title_matches '^ERROR mine.comp: the toy provides only'
rm "$shader"
wait_until title_matches '^ERROR mine.comp: No such file'
pixels_equal 9,9=040506 || fail_test "the previous shader stopped running"

# The mouse starts at the centre, and moves only with its button down.
print_shader 'round(mouse), pressed' >"$shader"
wait_until pixels_equal 0,0=785000
xdotool mousemove 16 32 mousedown 1
wait_until pixels_equal 0,0=102001
xdotool mousemove 48 64 mouseup 1
wait_until pixels_equal 0,0=304000
xdotool mousemove 100 100

# The time advances, stops in a pause even across a reload, and restarts.
print_shader 'frame > 0, time > 0, round(mouse.x)' >"$shader"
wait_until pixels_equal 0,0=010130
xdotool key space r
wait_until title_matches 'paused$'
print_shader 'frame > 0, time > 0, 9' >"$shader"
wait_until pixels_equal 0,0=000009
xdotool key space
wait_until pixels_equal 0,0=010109

for scene in 2:flame 3:slime 1:sunset; do
    xdotool key "${scene%:*}"
    wait_until title_matches "^${scene#*:}.comp, 240x160$"
done
close_window

open_window 08-shader-toy
wait_until title_matches '^sunset.comp, 960x540$'
close_window
