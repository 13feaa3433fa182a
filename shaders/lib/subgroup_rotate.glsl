// The part of subgroup.glsl that SUBGROUP_ROTATE replaces: a shuffle by rotation.
#extension GL_EXT_spirv_intrinsics : require

// subgroupRotate(), declared by its SPIR-V instruction because older compilers lack the function.
spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [6026], id = 4431)
uint rotate(uint scope, uint value, uint delta);

uint subgroup_read_before(uint value, uint distance) {
    return rotate(3 /* subgroup scope */, value, SUBGROUP_SIZE - distance);
}
