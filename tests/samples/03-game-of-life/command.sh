# 03-game-of-life: known histories, rules, grids and checks.
. "$ROOT/tests/support/assert.sh"

# assert_population POPULATION OPTION...
assert_population() {
    population=$1
    shift
    assert_success 03-game-of-life --json "$@"
    assert_report_matches ".population == $population"
}
assert_population 116 --input r-pentomino --size 640 --generations 1103
assert_population 142 --input r-pentomino --size 256 --generations 1103
assert_population 2 --input diehard --size 64 --generations 129 --variant all
assert_population 0 --input diehard --size 64 --generations 130 --variant all
assert_population 5 --input glider --generations 0

# The file's own torus: on it, a glider returns to its cells after 280 generations.
printf '#CXRLE Pos=-5,-3\nx = 10, y = 7, rule = B3/S23:T10,7\nbo$2bo$3o!\n' >"planeur é.rle"
assert_success 03-game-of-life --input - --generations 280 --output - <"planeur é.rle"
assert_files_equal "$out" "planeur é.rle"
assert_success 03-game-of-life --input "planeur é.rle" --generations 4 --output -
assert_equal "$(tail -n 1 "$out")" '$2bo$3bo$b3o!'

# The file's own rule, unless the command line has another. Under Seeds, two cells become four.
printf 'x = 2, y = 1, rule = B2/S:P12,9\n2o!\n' >seeds.rle
assert_population 4 --input seeds.rle --generations 1
assert_report_matches '.rule == "B2/S" and .edge == "dead" and .width == 12 and .height == 9'
assert_population 0 --input seeds.rle --generations 1 --rule 23/3 --edge wrap --size 20x30
assert_report_matches '.rule == "B3/S23" and .edge == "wrap" and .width == 20 and .height == 30'
gzip seeds.rle
assert_population 4 --input seeds.rle.gz --generations 1

# A run that is saved and resumed ends in the same state as an uninterrupted one.
for edge in wrap dead; do
    soup="--size 131x67 --rule B36/S23 --edge $edge"
    assert_success 03-game-of-life $soup --generations 50 --output uninterrupted.rle
    assert_success 03-game-of-life $soup --generations 20 --output saved.rle
    assert_success 03-game-of-life --input saved.rle --generations 0 --output -
    assert_files_equal "$out" saved.rle
    assert_success 03-game-of-life --input saved.rle --generations 30 --output -
    assert_files_equal "$out" uninterrupted.rle
done

# Too many cells to check in full, and too many generations.
for edge in wrap dead; do
    assert_success 03-game-of-life --size 8200x8001 --generations 5 --edge $edge --variant packed --json
    assert_report_matches '.check == "sampled" and .population > 0'
    assert_success 03-game-of-life --size 1001x700 --generations 2500 --edge $edge --output end.rle --json
    assert_report_matches '.check == "sampled" and .population > 0'
done

assert_usage_error 'the pattern is 36x9 and does not fit a grid of 40x8' \
    03-game-of-life --input gosper-gun --size 40x8
assert_usage_error 'not a built-in pattern \(acorn, ' 03-game-of-life --input acron
assert_usage_error '--rule: ' 03-game-of-life --rule B2-a/S12
assert_usage_error '--edge takes wrap\|dead' 03-game-of-life --edge mirror
assert_usage_error '--size takes WxH' 03-game-of-life --size 0x10
assert_exit_status 77 03-game-of-life --device llvmpipe --size 131072
assert_stderr_matches 'needs a buffer of 2147483648 bytes'
