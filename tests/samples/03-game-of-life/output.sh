# The images of 03-game-of-life, decoded by giflib's tools and od.
. "$ROOT/tests/support/assert.sh"

# assert_gif_matches FILE WIDTH HEIGHT FRAMES
assert_gif_matches() {
    assert_success giftext "$1"
    assert_stdout_matches "Screen Size - Width = $2, Height = $3\."
    assert_equal "$(grep -c '^Image #' "$out")" "$4"
}

# assert_png_size FILE WIDTH HEIGHT
assert_png_size() {
    assert_equal "$(head -c 4 "$1" | tail -c 3)" PNG
    assert_equal "$(od -An -j 16 -N 8 -tu4 --endian=big "$1" | xargs)" "$2 $3"
}

# format_pixels RGB_FILE prints "o" for each live pixel and "." for each dead one.
format_pixels() {
    od -An -v -w3 -tu1 "$1" | awk '{ printf ($1 > 100 ? "o" : ".") }'
}

# assert_pixels_equal PIXELS OPTION...
assert_pixels_equal() {
    pixels=$1
    shift
    assert_success 03-game-of-life --generations 0 --output start.gif "$@"
    assert_success gif2rgb -1 -o start.rgb start.gif
    assert_equal "$(format_pixels start.rgb)" "$pixels"
}

printf 'x = 3, y = 3\nb2o$2o$bo!\n' >r-pentomino.rle
assert_success 03-game-of-life --input r-pentomino.rle --size 640x640 --generations 1103 --output life.gif
assert_stdout_matches ' population 116 '
assert_stdout_matches '^life.gif: simulation .* read-back .* encoding '
assert_equal "$(cat "$err")" '' # no progress, with no terminal
assert_gif_matches life.gif 1280 1280 277

run_on_terminal '03-game-of-life --size 64 --generations 10 --output soup.gif'
assert_stdout_matches 'running [0-9]+%'
assert_gif_matches soup.gif 960 960 11

# Generations 0, 8, 16 and 20.
assert_success 03-game-of-life --size 30x20 --generations 20 --interval 8 --scale 3 --output "un é.GIF"
assert_gif_matches "un é.GIF" 90 60 4
assert_success 03-game-of-life --size 30x20 --generations 300 --scale 1/4 --variant all --output all.gif
assert_gif_matches all.gif 8 5 301

# Live cells are bright, and the image is not mirrored.
assert_pixels_equal .o...oooo --input glider --size 3 --scale 1
assert_pixels_equal ..oo....oo......oo....oooooooooooooo --input glider --size 3 --scale 2

# The last pixel of a row reaches past the grid, and must not show the start of the next row.
printf '#CXRLE Pos=-63,-1\nx = 127, y = 3, rule = B3/S23:T127,3\no$o$o!\n' >left-edge.rle
assert_pixels_equal "o$(printf '%042d' 0 | tr 0 .)" --input left-edge.rle --scale 1/3

# On the unbounded plane, a PNG shows the last generation and a GIF the whole run, with a margin of 8
# cells. In 400 generations the glider moves 100 cells, and the grid moves with it.
assert_success 03-game-of-life --input glider --generations 400 --scale 1 --output glider.png
assert_png_size glider.png 19 19
assert_success 03-game-of-life --input glider --generations 400 --interval 200 --scale 1 --output glider.gif
assert_gif_matches glider.gif 119 119 3
convert glider.gif -coalesce -delete 0,1 -crop 19x19+100+100 -depth 8 rgb:last-frame.rgb
convert glider.png -depth 8 rgb:glider.rgb
assert_files_equal last-frame.rgb glider.rgb
assert_equal "$(format_pixels glider.rgb | cut -c 161-163,180-182,199-201)" .o...oooo

assert_success 03-game-of-life --size 30x20 --scale 2 --output small.png
assert_png_size small.png 60 40
assert_success 03-game-of-life --size 3000x10 --generations 1 --output wide.png
assert_png_size wide.png 3000 10

# A rejected or skipped run creates no file, and preserves an existing one.
mkdir kept
echo original >kept/old.gif
assert_usage_error '--scale needs an --output' 03-game-of-life --scale 2
assert_usage_error '--scale needs an --output' 03-game-of-life --scale 2 --output kept/new.rle
assert_usage_error '--interval needs an --output' 03-game-of-life --interval 2
assert_usage_error '--interval needs an --output' 03-game-of-life --interval 2 --output kept/new.png
assert_usage_error 'must end in .gif, .png or .rle' 03-game-of-life --output kept/new.jpg
assert_usage_error '--scale takes 1 to 64' 03-game-of-life --scale 0.5 --output kept/old.gif
assert_usage_error 'would be 16384x16384' 03-game-of-life --scale 64 --output kept/old.gif
for file in old.gif new.gif new.png new.rle; do
    assert_exit_status 77 03-game-of-life --size 131072x2 --variant tiled --output kept/$file
    assert_stdout_matches '^tiled .* skipped +needs larger images'
done
assert_equal "$(list_directory kept)" old.gif
assert_equal "$(cat kept/old.gif)" original
