# Device selection, and machines without a loader, a driver or the validation layer.
. "$ROOT/tests/support/assert.sh"

assert_success 02-shared-memory --list-devices
assert_stdout_matches '^0: .* \(.*, Vulkan 1\.[0-9]+\)$'
device=$(sed -n 's/^0: \(.*\) (.*, Vulkan .*/\1/p' "$out")
for choice in 0 "$(echo "$device" | cut -c 2-6)"; do
    assert_success 02-shared-memory --size 1 --json --device "$choice"
    assert_report_matches ".device == \"$device\""
done
assert_usage_error 'no device matches "99"' 02-shared-memory --device 99
assert_stderr_matches '^0: '
assert_exit_status 1 env GPU_DEVICE=99 01-hello-compute
assert_stderr_matches 'no device matches "99"'

# An empty file, found first, hides the loader.
mkdir empty no-loader
touch no-loader/libvulkan.so no-loader/libvulkan.so.1
for command in 01-hello-compute 02-shared-memory '02-shared-memory --list-devices'; do
    assert_exit_status 1 env LD_LIBRARY_PATH="$WORK/no-loader" $command
    assert_stderr_matches 'no Vulkan loader .*libvulkan1'
    assert_stdout_equals ''
    assert_exit_status 1 env VK_DRIVER_FILES="$WORK/none.json" VK_ICD_FILENAMES="$WORK/none.json" $command
    assert_stderr_matches 'No Vulkan driver .*mesa-vulkan-drivers'
    assert_stdout_equals ''
done

# The system's own layer, which may be older than the headers of the build.
assert_success env -u VK_LAYER_PATH -u LD_LIBRARY_PATH 02-shared-memory --size 1 --validate

# With these checks it reports a message while the instance is being created.
assert_exit_status 1 env -u VK_LAYER_PATH -u LD_LIBRARY_PATH \
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT 02-shared-memory --validate
assert_stderr_matches 'validation: .*BestPractices'

unset GPU_VALIDATE
export VK_LAYER_PATH="$WORK/empty"
assert_success 02-shared-memory --size 1
assert_exit_status 1 02-shared-memory --size 1 --validate
assert_stderr_matches 'validation layer is missing.*vulkan-validationlayers'

assert_exit_status 1 sh -c '02-shared-memory --size 1 >/dev/full'
assert_stderr_matches 'cannot write the report: No space'
assert_exit_status 1 02-shared-memory --size 1 --output /dev/full
assert_stderr_matches 'cannot write /dev/full: No space'
