# The paths that a sample's default run does not take are clean too. The sizes leave the last tile
# partly filled.
. "$ROOT/tests/common/analyzer/setup.sh"

assert_clean 03-game-of-life --size 131x67 --generations 3 --edge dead
assert_clean 03-game-of-life --size 131x67 --generations 1 --variant packed --scale 1/3 --output a.png
assert_clean env LP_NUM_THREADS=1 04-prefix-sum --size 9001 --variant look-back # never waits
assert_clean 04-prefix-sum --size 9001 --variant fallback --withhold 2
assert_clean 05-counting-sort --size 3001 --buckets 200 --pairs
assert_clean 06-radix-sort --size 3001 --bits 8 --pairs --withhold 2

# With vectors of 1024 bits lavapipe has no fixed subgroup size, so shaders use shared memory instead.
export LP_NATIVE_VECTOR_WIDTH=1024 MESA_SHADER_CACHE_DIR="$WORK.cache"
assert_clean 04-prefix-sum --size 9001 --variant fallback --withhold 2

# At this width the compiler of Mesa 26 overflows its stack in lp_build_pack(), so use the system's.
assert_clean env -u VK_DRIVER_FILES 06-radix-sort --size 3001 --bits 8 --variant onesweep --withhold 2
