// Lists, as plain floats, what it finds in blocks with every kind of padding.
#version 460

layout(local_size_x = 1) in;

struct Particle {
    vec3 position, velocity;
    vec2 size;
};

struct Range {
    float low, high;
};

layout(binding = 0) readonly buffer Points { vec3 points[]; };
layout(binding = 1) readonly buffer Particles { Particle particles[]; };
layout(binding = 2, std140) uniform Settings {
    float scale;
    float weights[2];
    mat3 turn;
    layout(row_major) mat2x3 by_rows;
    Range ranges[2];
    vec3 colour;
    int signed;
} settings;
layout(binding = 3) readonly buffer Table {
    uint rows;
    float cells[2][3];
    Range ranges[2];
    vec4 rest[];
} table;
layout(push_constant) uniform Push {
    layout(offset = 32) Range range;
    layout(offset = 4) float shift;
    layout(offset = 16) vec3 direction;
};
layout(binding = 4) writeonly buffer Found { float found[16]; };

void main() {
    found = float[](points[1].z, particles[1].velocity.y, particles[1].size.x, settings.scale,
                    settings.weights[1], settings.turn[2][1], settings.by_rows[1][2],
                    settings.ranges[1].high, settings.colour.z, settings.signed, table.cells[1][2],
                    table.ranges[1].high, table.rest[1].y, range.high, shift, direction.y);
}
