# The shader toy without a window. ImageMagick reads what it writes.
. "$ROOT/tests/support/assert.sh"
card=$ROOT/shaders/08-shader-toy/test_card.comp

for size in 1x1 17x9; do
    assert_success 08-shader-toy --check --size $size --json
    assert_report_matches '.check == if .variant == "test_card" then "full" else "none" end'
done

# At (5, 2) in frame 2: red is 5 ^ 8, green is 8 + 2 + 10 + 2 * 5, and blue is (4 ^ 8) + (3 ^ 8).
assert_success 08-shader-toy --input "$card" --size 20x10 --start 2 --output card.png
assert_equal "$(convert card.png -format '%wx%h %[hex:p{5,2}]' info:)" '20x10 0D1E17FF'
assert_success 08-shader-toy --input "$card" --size 20x10 --start 2 --output -
assert_files_equal "$out" card.png

# Each scene has detail and moves, and its GIF's last frame is close to the PNG of that frame.
for scene in sunset flame slime; do
    assert_success 08-shader-toy --input $scene --size 96x54 --start 10 --frames 6 --output animation.gif
    assert_success 08-shader-toy --input $scene --size 96x54 --start 15 --output still.png
    convert animation.gif -coalesce frame-%d.png
    assert_equal "$(identify -format '%T ' animation.gif)" '4 4 4 4 4 4 '
    [ "$(identify -format %k still.png)" -gt 200 ] || fail_test "$scene has few colours"
    for frame in 0 5; do
        convert frame-$frame.png still.png -alpha off -compose difference -composite \
            -format '%[fx:int(2550 * mean)]' info: >distance-$frame
    done
    [ "$(cat distance-5)" -lt 60 ] || fail_test "$scene's GIF has a mean error of $(cat distance-5) tenths of a level"
    [ "$(cat distance-0)" -gt "$(cat distance-5)" ] || fail_test "$scene does not move"
done

# A failed run leaves the existing image.
sed 's/uint blue = /&nonsense + /' "$card" >broken.comp
cp card.png existing.png
assert_usage_error "broken.comp:10: 'nonsense'" 08-shader-toy --input broken.comp --output existing.png
assert_usage_error 'only the resources and push constants of toy.glsl' \
    08-shader-toy --input "$ROOT/shaders/01-hello-compute/twice.comp" --output existing.png
assert_usage_error 'sunrise: No such file.*sunset, flame or slime' \
    08-shader-toy --input sunrise --output existing.png
assert_usage_error 'Is a directory' 08-shader-toy --input . --output existing.png
assert_usage_error '--frames needs' 08-shader-toy --frames 2 --output existing.png
assert_files_equal existing.png card.png

assert_usage_error 'must end in .png or .gif' 08-shader-toy --output toy.jpg
assert_usage_error 'Lower --frames or --size' 08-shader-toy --size 4096 --output toy.gif
assert_usage_error '--start needs' 08-shader-toy --start 3
assert_usage_error '--check takes no' 08-shader-toy --check --input flame
assert_exit_status 77 08-shader-toy --input flame
assert_stderr_matches 'no window: .*--output'
