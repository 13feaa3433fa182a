# Any compute shader's interface is printed.
. "$ROOT/tests/samples/09-reflection/setup.sh"

print_interface() {
    assert_success 09-reflection "$1"
    sed '1d; /^extension: /d; /^in C:/,$d' "$out" >interface
}

print_interface "$shaders/everything.comp"
assert_files_equal interface "$shaders/everything.txt"
assert_stdout_matches '^This program cannot run it: '
assert_structs_compile "$shaders/everything.comp" '
static_assert(sizeof(everything_light) == 48 && sizeof(everything_clouds_element) == 16, "");
static_assert(offsetof(everything_scene_block, lights) == 144, "");
static_assert(offsetof(everything_push, corner) == 16, "");'

for minor in 0 1 2 3 4 5 6; do
    assert_success "$glslang" -V --target-env "spirv1.$minor" -o "1.$minor.spv" "$shaders/everything.comp"
    print_interface "1.$minor.spv"
    assert_stdout_matches "^1.$minor.spv: SPIR-V 1.$minor, entry point main$"
    assert_files_equal interface "$shaders/everything.txt"
done
assert_structs_compile 1.6.spv

# Stripped names are generated.
assert_success "$glslang" -V -g0 -o stripped.spv "$shaders/everything.comp"
assert_success 09-reflection stripped.spv
assert_stdout_matches '^set 2, binding 1: set2_binding1, uniform buffer, read$'
assert_stdout_matches '^ +32 +48  mat3 member1 +column stride 16$'
assert_stdout_matches '^ +0  int constant0 = -3$'
assert_structs_compile stripped.spv
assert_success "$glslang" -V -g0 -o aliases.spv "$shaders/grid.comp"
assert_structs_compile aliases.spv 'aliases_binding3_element word; aliases_binding3_2_element pair;'

# Another language, with its own names and entry point. The file's name need not tell its format.
cat >kernel.hlsl <<'END'
cbuffer Constants : register(b1) { float3 axis; float angle; };
RWStructuredBuffer<float4> points : register(u0);
[numthreads(16, 2, 1)] void rotation(uint3 id : SV_DispatchThreadID) { points[id.x].xyz *= axis * angle; }
END
assert_success "$glslang" -V -D -S comp -e rotation -o './-a b é.bin' kernel.hlsl
assert_success 09-reflection './-a b é.bin'
assert_stdout_matches 'entry point rotation$'
assert_stdout_matches '^workgroup: 16 x 2 x 1$'
assert_stdout_matches '^ +12 +4  float angle$'
assert_stdout_matches 'cannot run it: the entry point is rotation'
assert_structs_compile './-a b é.bin'

assert_success 09-reflection "$shaders/widths.comp"
assert_stdout_matches '^at the address numbers: buffer, read and write$'
assert_stdout_matches '^ +2 +8  float16_t halves\[4\] +stride 2$'
assert_structs_compile "$shaders/widths.comp"

write_shader rays '#extension GL_EXT_ray_query : require
layout(binding = 0) uniform accelerationStructureEXT world;
void main() { rayQueryEXT q; rayQueryInitializeEXT(q, world, 0, 1, vec3(0), 0, vec3(1), 1); }'
assert_success 09-reflection rays.comp
assert_stdout_matches '^set 0, binding 0: world, acceleration structure, read$'
assert_stdout_matches '^extension: SPV_KHR_ray_query$'

# Printing needs no device.
write_shader empty_main 'void main() {}'
assert_success env VK_ICD_FILENAMES=/none 09-reflection empty_main.comp
assert_stdout_matches '^workgroup: 1 x 1 x 1$'
