# rules.sh VIOLATE: the layer detects each violation, and the helper rejects it before the layer does.
. "$ROOT/tests/strict/common.sh"
unset GPU_VALIDATE
violate=$1

# assert_layer_rejects MESSAGE MODE [NUMBER]
assert_layer_rejects() {
    assert_exit_status 70 strictly small "$violate" "$2" "${3-0}"
    assert_stderr_matches "^strict: $1"
}

# assert_helper_rejects MESSAGE MODE NUMBER
assert_helper_rejects() {
    assert_exit_status 1 strictly small "$violate" "$2" "$3"
    assert_stderr_matches "^gpu: .*$1"
}

assert_success strictly small "$violate" width 128
assert_helper_rejects '256 invocations in a workgroup, and the limit here is 128' width 256
assert_layer_rejects '256 invocations along an axis, and the limit is 128' raw-width 256
assert_helper_rejects '132 bytes of push constants, and the limit here is 128' push 132
assert_layer_rejects '132 bytes of push constants, and the limit is 128' raw-push 132

# 128 invocations with this many words each, and one more word.
assert_success strictly small "$violate" shared 31
assert_layer_rejects '16388 bytes of shared memory, and the limit is 16384' raw-shared 32
assert_success strictly discrete "$violate" shared 32

assert_success strictly small "$violate" indirect 65535
assert_layer_rejects '65536 workgroups in y, and the limit is 65535' indirect 65536

assert_success strictly small "$violate" buffers 4000
assert_helper_rejects VK_ERROR_TOO_MANY_OBJECTS buffers 4097
assert_success strictly small "$violate" raw-descriptor-sets 8
assert_exit_status 1 strictly small "$violate" raw-descriptor-sets 9
assert_stdout_equals VK_ERROR_OUT_OF_POOL_MEMORY

assert_layer_rejects 'a VkDescriptorSetLayout was not destroyed before its device' raw-leak
assert_layer_rejects 'a VkDevice was never destroyed' no-close

# The device increments the word 1000 (3e8). Only coherent memory needs no flush or invalidation.
assert_success strictly discrete "$violate" raw-map 0
assert_success strictly bare "$violate" raw-no-flush 0
assert_exit_status 1 strictly discrete "$violate" raw-no-flush 0
assert_stdout_equals 'read back cdcdcdce'
assert_success strictly bare "$violate" raw-no-invalidate 0
assert_exit_status 1 strictly discrete "$violate" raw-no-invalidate 0
assert_stdout_equals 'read back 3e8'

# An override changes one limit, and a misspelled one is an error.
export STRICT_OVERRIDES='maxComputeWorkGroupCount[1]=7'
assert_success strictly small "$violate" indirect 7
assert_layer_rejects '8 workgroups in y, and the limit is 7' indirect 8
STRICT_OVERRIDES=maxWorkgroups=7
assert_layer_rejects 'STRICT_OVERRIDES has an unknown entry: maxWorkgroups=7' width 1
