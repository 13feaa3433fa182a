// The interface of a shader for 08-shader-toy. Include this file, and define paint().
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, rgba8) writeonly uniform image2D canvas;

// The state buffers, with one uvec4 per pixel. `after` is cleared before every frame, and becomes
// the next frame's `before`. In frame 0 both are zero.
layout(binding = 1) readonly buffer Before { uvec4 before[]; };
layout(binding = 2) buffer After { uvec4 after[]; };

layout(push_constant) uniform Push {
    ivec2 resolution;
    vec2 mouse;   // in pixels, where it was last pressed; initially the centre
    float time;   // in seconds
    uint frame;   // since the state was cleared; resizing the window clears it
    uint pressed; // 1 while the mouse's button is down
};

const float TAU = 6.2831853;

// Returns red, green and blue in [0, 1]. Pixel (0, 0) is at the top left.
vec3 paint(ivec2 pixel);

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, resolution))) {
        imageStore(canvas, pixel, vec4(paint(pixel), 1));
    }
}

// Converts to centred coordinates, in which y runs from -1 at the bottom to 1 at the top.
vec2 from_pixel(vec2 pixel) {
    return (2 * pixel + 1 - resolution) / resolution.y * vec2(1, -1);
}

vec2 to_pixel(vec2 point) {
    return (point * vec2(1, -1) * resolution.y + resolution - 1) / 2;
}

// A pixel's index in the state buffers. Coordinates wrap around, from -64 * resolution upwards.
uint get_state_index(ivec2 pixel) {
    uvec2 wrapped = uvec2(pixel + 64 * resolution) % resolution;
    return wrapped.y * resolution.x + wrapped.x;
}

vec2 get_direction(float angle) {
    return vec2(cos(angle), sin(angle));
}

mat2 rotation(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// An integer hash. The constants are those of Chris Wellons's "lowbias32".
uint hash(uint bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return bits ^ bits >> 16;
}

// Advances `seed`, and returns a pseudorandom number in [0, 1).
float random(inout uint seed) {
    seed = hash(seed + 1);
    return float(seed >> 8) / (1 << 24);
}
