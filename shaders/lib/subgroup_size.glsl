// The subgroup size as a constant, for unrolled loops and array sizes. gl_SubgroupSize is only an
// upper bound. For a shader that includes this file, the helper requires full subgroups of one
// size, verifies that, and sets the constant. The workgroup's width must be a multiple of it.
#ifndef SUBGROUP_SIZE_GLSL
#define SUBGROUP_SIZE_GLSL
#extension GL_KHR_shader_subgroup_basic : require

layout(constant_id = 1000) const uint SUBGROUP_SIZE = 32;

#endif
