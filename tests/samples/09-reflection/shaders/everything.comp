// An interface that the helper cannot bind, in terms that every version of SPIR-V has.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

layout(local_size_x = 8, local_size_y = 4, local_size_z_id = 7) in;
layout(constant_id = 0) const int OFFSET = -3;
layout(constant_id = 1) const bool FLIP = true;
layout(constant_id = 2) const double BIG = 0.125;
layout(constant_id = 3) const uint ROWS = 3;

struct Light {
    vec3 colour;
    vec3 direction;
    vec2 cone;
};

layout(set = 2, binding = 1) uniform Scene {
    float weights[2];
    mat3 axes;
    layout(row_major) mat2x4 skew;
    Light lights[2];
} scene;
layout(set = 1, binding = 0) readonly buffer Points { vec3 points[]; } clouds[4];
layout(set = 1, binding = 1) writeonly buffer Table { uint cells[ROWS * 2][5]; } table;
layout(set = 0, binding = 0, r32f) uniform writeonly image3D volume;
layout(set = 0, binding = 1) uniform sampler2DArray layers;
layout(set = 0, binding = 2) uniform samplerBuffer texels;
layout(set = 0, binding = 3, rgba16ui) uniform uimageBuffer counts;
layout(set = 0, binding = 4) uniform textureCube sky;
layout(set = 0, binding = 5) uniform sampler samplers[2];
layout(set = 3, binding = 0) uniform sampler2D textures[];
layout(push_constant) uniform Push { layout(offset = 16) ivec2 corner; };

void main() {
    vec4 sum = textureLod(layers, clouds[1].points[0], 0) + texelFetch(texels, OFFSET);
    sum += textureLod(textures[corner.x], scene.lights[1].cone, 0) + imageLoad(counts, 0);
    imageStore(volume, ivec3(0), FLIP ? sum : vec4(BIG));
    table.cells[0][0] = 1;
}
