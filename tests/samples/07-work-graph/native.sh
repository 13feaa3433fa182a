# The native form is valid, and its two outputs stay two types, even through the optimizer.
. "$ROOT/tests/support/assert.sh"

echo '%array = OpTypeNodePayloadArrayAMDX %record' >probe.spvasm
if ! spirv-as probe.spvasm -o probe.spv 2>/dev/null; then
    echo "Skipped: the PATH has no SPIRV-Tools that know revision 2 of SPV_AMDX_shader_enqueue."
    exit 77
fi

source=$ROOT/shaders/07-work-graph/native/numbers.spvasm
assert_success spirv-as --target-env vulkan1.3 "$source" -o plain.spv
assert_success spirv-opt --remove-duplicates -O plain.spv -o optimized.spv

# Prints the result ID of the instruction that matches the regular expression $1.
get_result_id() {
    sed -En "s/^ *(%[0-9]+) = $1\$/\\1/p" "$out"
}

# Prints the ID of the type that is decorated with the node name $1.
get_output_type() {
    name=$(get_result_id "OpConstantStringAMDX \"$1\"")
    sed -En "s/^ *OpDecorateId (%[0-9]+) PayloadNodeNameAMDX $name\$/\\1/p" "$out"
}

for module in plain.spv optimized.spv; do
    assert_success spirv-val --target-env vulkan1.3 $module
    assert_success spirv-dis --raw-id $module
    evens=$(get_output_type evens)
    odds=$(get_output_type odds)
    [ "$evens" != "$odds" ] || fail_test "the two outputs share the type $evens"
    record=$(sed -En "s/^ *$evens = OpTypeNodePayloadArrayAMDX //p" "$out")
    for type in "$evens" "$odds"; do
        assert_stdout_matches "^ *$type = OpTypeNodePayloadArrayAMDX $record\$"
        assert_stdout_matches "OpAllocateNodePayloadsAMDX $(get_result_id "OpTypePointer NodePayloadAMDX $type") "
    done
    assert_stdout_matches 'OpEntryPoint GLCompute %[0-9]+ "evens"'
    assert_stdout_matches 'OpEntryPoint GLCompute %[0-9]+ "odds"'
done
