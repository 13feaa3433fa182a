# Life in a window: pause, step, pan and zoom.
. "$ROOT/tests/support/display.sh"
live=FFF4C4 dead=0D1121 faded=247CCC outside=000000

# The grid fills the window, at 64 pixels per cell. The glider's box starts at cell (6, 4).
open_window 03-game-of-life --window --input glider --size 16x12 --generations 0
wait_until title_matches '^Life: generation 0, population 5, zoom 64:1, 32 per second, paused$'
wait_until pixels_equal 480,288=$live 416,288=$dead 544,352=$live 416,416=$live 416,352=$dead

xdotool key n
wait_until title_matches 'generation 1, population 5, .*paused$'
wait_until pixels_equal 480,288=$faded 416,352=$live
xdotool key n n n
wait_until title_matches 'generation 4, '
wait_until pixels_equal 544,352=$live 608,416=$live 480,480=$live
xdotool key r
wait_until title_matches 'generation 0, .*paused$'
wait_until pixels_equal 480,288=$live 608,416=$dead

drag_mouse 100 100 228 164
wait_until pixels_equal 608,352=$live 480,288=$dead 127,100=$outside 130,100=$dead

# The cell under the mouse stays there, while the grid shrinks to 64x48 around it.
xdotool mousemove 608 352 click --repeat 4 --delay 20 5
wait_until title_matches 'zoom 4:1'
wait_until pixels_equal 608,352=$live 577,334=$outside 578,334=$dead 641,381=$dead 642,381=$outside
xdotool click --repeat 20 --delay 5 5
wait_until title_matches 'zoom 1:512'
xdotool click --repeat 20 --delay 5 4
wait_until title_matches 'zoom 64:1'

xdotool windowsize "$window" 512 384 mousemove 10 10
wait_until sh -c "xdotool getwindowgeometry $window | grep -q 512x384"
xdotool key f
wait_until title_matches 'zoom 32:1'
wait_until pixels_equal 240,144=$live 208,144=$dead

xdotool key plus plus minus space
wait_until title_matches 'generation [1-9][0-9]+, population 5, .* (32|64) per second$'
xdotool key space
wait_until title_matches 'paused$'
close_window

# On the unbounded plane the background has no edge, and the camera tracks the live cells: after 2000
# generations the glider is 500 cells from its start.
open_window 03-game-of-life --window --input glider --generations 2000
xdotool key plus plus plus plus plus plus plus
wait_until title_matches 'generation 2000, population 5, zoom 8:1, .*paused$'
xdotool key f
wait_until pixels_equal 512,376=$live 504,376=$dead 520,384=$live 504,392=$live 512,384=$dead
xdotool mousemove 512 376 click --repeat 7 --delay 20 5
wait_until title_matches 'zoom 1:16'
wait_until pixels_equal 1,1=$dead 1000,700=$dead
close_window

# It pauses at the requested generation with the expected cells, whatever the frame rate.
for variant in ping-pong registers; do
    assert_success 03-game-of-life --size 100x70 --seed 5 --generations 45 --variant $variant --json
    population=$(jq .population "$out")
    open_window 03-game-of-life --window --size 100x70 --seed 5 --generations 45 --variant $variant
    wait_until title_matches "generation 45, population $population, .*paused$"
    close_window
done

assert_usage_error '--window takes no --output' 03-game-of-life --window --output life.gif
assert_usage_error 'one --variant at a time' 03-game-of-life --window --variant tiled,packed
assert_exit_status 77 env -u DISPLAY 03-game-of-life --window
assert_stderr_matches 'no window: .*--output'
