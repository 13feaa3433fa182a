// A fractal flame, after Scott Draves. Each invocation iterates a point through randomly chosen
// maps (the chaos game), and adds a colour to each pixel that it visits. Such scattered writes need
// atomics, and an ordinary fragment shader cannot do them. Drag to deform the maps.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "toy.glsl"

const int SYMMETRY_ORDER = 5;
const int WARM_UP_ITERATIONS = 6; // until a point has converged to the attractor
const int PLOTTED_ITERATIONS = 12;
const float PERSISTENCE = 0.5;
const vec3 MAP_COLORS[] = {vec3(1, 0.3, 0.04), vec3(0.04, 0.4, 1), vec3(0.9, 0.05, 0.35)};

// The angle of a random complex root of `point`, with the length of `point` raised to `power`.
vec2 get_random_root(vec2 point, float degree, float power, inout uint seed) {
    float angle = (atan(point.y, point.x) + TAU * floor(degree * random(seed))) / degree;
    return pow(length(point) + 0.0001, power) * get_direction(angle);
}

// The three maps. A negative power inverts the plane in the unit circle.
vec2 apply_map(vec2 point, int map, inout uint seed) {
    if (map == 0) {
        vec2 offset = vec2(0.42 + 0.08 * sin(0.23 * time), 0) + 0.25 * from_pixel(mouse);
        point = rotation(0.12 * time) * point + offset;
        return 0.75 * get_random_root(point, SYMMETRY_ORDER, -0.45, seed);
    }
    if (map == 1) {
        return 0.4 * get_random_root(point + vec2(0.1, 0), 2 * SYMMETRY_ORDER, -0.3, seed);
    }
    return 0.22 * get_direction(TAU * random(seed)); // a ring, which the other maps copy everywhere
}

void plot_point(vec2 point, vec3 color) {
    vec2 pixel = round(to_pixel(point));
    if (all(greaterThanEqual(pixel, vec2(0))) && all(lessThan(pixel, resolution))) {
        uint index = get_state_index(ivec2(pixel));
        atomicAdd(after[index].r, uint(255 * color.r));
        atomicAdd(after[index].g, uint(255 * color.g));
        atomicAdd(after[index].b, uint(255 * color.b));
    }
}

void iterate_point(uint seed) {
    vec2 point = vec2(random(seed), random(seed));
    vec3 color = vec3(0);
    for (int i = 0; i < WARM_UP_ITERATIONS + PLOTTED_ITERATIONS; i++) {
        float selector = random(seed);
        int map = selector < 0.7 ? 0 : selector < 0.88 ? 1 : 2;
        point = apply_map(point, map, seed);
        color = mix(color, MAP_COLORS[map], map == 0 ? 0.3 : 0.8);
        if (i >= WARM_UP_ITERATIONS) {
            plot_point(point, color);
        }
    }
}

vec3 paint(ivec2 pixel) {
    uint index = get_state_index(pixel);
    iterate_point(hash(index) + frame);

    // Other invocations are still writing this frame's histogram, so display the previous one, and
    // carry a fraction of it over.
    vec3 density = before[index].rgb;
    atomicAdd(after[index].r, uint(PERSISTENCE * density.r));
    atomicAdd(after[index].g, uint(PERSISTENCE * density.g));
    atomicAdd(after[index].b, uint(PERSISTENCE * density.b));

    density *= (1 - PERSISTENCE) / (255 * PLOTTED_ITERATIONS);
    return pow(density / (density + 1.5), vec3(0.7)) * 1.15;
}
