# 03-game-of-life on the unbounded plane. The expected populations and sizes are Golly's.
. "$ROOT/tests/support/assert.sh"

# assert_final_state POPULATION WIDTH HEIGHT CHECK OPTION...
assert_final_state() {
    expected="[$1, $2, $3, \"$4\", \"none\"]"
    shift 4
    assert_success 03-game-of-life --json "$@"
    assert_report_matches "[.population, .width, .height, .check, .edge] == $expected"
}
assert_final_state 633 2325 2497 full --input acorn --generations 5206

# Growth at one cell per generation, in all directions and in one.
printf 'x = 1, y = 1, rule = B1/S012345678\no!\n' >growth.rle
assert_final_state 5637 121 121 full --input growth.rle --generations 60
assert_final_state 7549 141 141 full --input growth.rle --generations 70 --variant all
printf 'x = 2, y = 4, rule = B2/S\no$bo$bo$o!\n' >photon.rle
assert_final_state 4 2 4 full --input photon.rle --generations 1000 --output photon-1000.rle
assert_equal "$(head -n 1 photon-1000.rle)" '#CXRLE Pos=1000,0'

# Too many cells for the sparse reference.
assert_final_state 495725 1201 1201 sampled --input growth.rle --generations 600

# The work follows the live cells, not the distance that they travel or the generation count.
assert_final_state 5 3 3 full --input glider --generations 4000
assert_report_matches '.items_per_second * .seconds < 4000 * 256 * 256'
assert_final_state 0 0 0 full --input diehard --generations 2^48
printf 'x = 0, y = 0\n!\n' >empty.rle
assert_final_state 0 0 0 full --input empty.rle --output empty.png

# RLE output holds the bounding box and its position, and no grid.
assert_success 03-game-of-life --input glider --generations 400 --output -
assert_stdout_equals '#CXRLE Pos=100,100 x = 3, y = 3, rule = B3/S23 bo$2bo$3o!'
assert_success 03-game-of-life --input r-pentomino --generations 500 --output uninterrupted.rle
assert_success 03-game-of-life --input r-pentomino --generations 333 --output saved.rle
assert_success 03-game-of-life --input saved.rle --generations 167 --output -
assert_files_equal "$out" uninterrupted.rle

# --edge alone gives a bounded grid, with a margin that depends on the generation count.
assert_success 03-game-of-life --input growth.rle --generations 60 --edge wrap --json
assert_report_matches '[.population, .width, .height, .edge] == [1833, 63, 63, "wrap"]'

assert_usage_error 'the rule B03/S23 has B0, .* --size' 03-game-of-life --input glider --rule B03/S23

# Two spaceships leave in opposite directions, 10 cells short of the limit. The run stops only when
# the next generation could exceed it.
printf 'x = 131062, y = 4, rule = B2/S\nbo131058bo$o131060bo$o131060bo$bo131058bo!\n' >wide.rle
assert_final_state 8 131072 4 full --input wide.rle --generations 5
assert_exit_status 1 03-game-of-life --input wide.rle --generations 6 --output wide-6.rle
assert_stderr_matches 'generation 5 the live cells span 131072x4.* 131074x6 .* 131072 cells per side'
[ ! -e wide-6.rle ] || fail_test "the failed run wrote its output"

# The limit of the device: lavapipe binds 128 MiB.
printf 'x = 32768, y = 32768\n2o$2o32766$32766b2o!\n' >large.rle
assert_exit_status 77 03-game-of-life --device llvmpipe --input large.rle
assert_stderr_matches 'generation 0 the live cells span 32768x32768.* binds at most 134217728 bytes'
