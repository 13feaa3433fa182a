# The samples' behaviour on each emulated device, from the command line.
. "$ROOT/tests/strict/common.sh"

# The preferred device type is selected at any index, unless GPU_DEVICE names another device.
assert_selects_device() {
    assert_success env GPU_DEVICE="${3-}" strictly "$1" 01-hello-compute
    assert_stderr_matches "^gpu: $2 "
}
assert_selects_device bare,small small
assert_selects_device small,bare small
assert_selects_device small,discrete discrete
assert_selects_device small,discrete small 0
assert_selects_device small,discrete small SMALL
assert_success strictly bare,small 02-shared-memory --list-devices
assert_stdout_equals "0: bare (strict llvmpipe) (software, Vulkan 1.2) $(grep '^1: small .*(integrated' "$out")"
assert_success env STRICT_ADMIT_CPU=1 strictly discrete 02-shared-memory --list-devices
assert_stdout_matches '^0: discrete .*\(software'

# The layer hides a portability driver unless the instance opts in, and requires its extension.
assert_selects_device bare,portable portable

# The host maps cached memory, and uncached only where there is no other.
for profile in small discrete; do
    assert_success strictly $profile 01-hello-compute
    assert_equal "$(get_counter uncached)" 0
done
assert_success strictly bare 01-hello-compute
assert_equal "$(get_counter uncached)" 1

# A 36-bit timestamp wraps from 2^36 - 10 to 5, in ticks of a microsecond.
scan="04-prefix-sum --size 1000 --variant fallback"
assert_success strictly small $scan --json
assert_report_matches '.seconds == 15e-6'
assert_success strictly bare $scan --json
assert_report_matches '.seconds == null and .items_per_second == null and .check == "full"'
assert_success strictly bare $scan --bench
assert_stdout_matches '^fallback +- +- +- +full'

# A variant that a device cannot run is skipped with the reason, and is not the default there.
life="03-game-of-life --size 40 --json"
assert_exit_status 77 strictly portable $life --variant registers
assert_report_matches '.reason == "needs a fixed subgroup size"'
assert_success strictly portable $life --output life.rle
assert_report_matches '.variant == "packed" and .check == "full"'
