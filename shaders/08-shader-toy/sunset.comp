// The sea at sunset. Each invocation traces one ray to the water and its reflection to the sky,
// independently of other pixels: a fragment shader could do the same. Drag to move the sun.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "toy.glsl"

const float EYE_HEIGHT = 2.2;
const float WAVE_HEIGHT = 0.22; // the height of the longest wave
const float CLOUD_COVER = 0.6;
const vec3 ZENITH = vec3(0.008, 0.04, 0.13);
const vec3 DUSK = vec3(0.42, 0.09, 0.1);
const vec3 SUNLIGHT = vec3(1.2, 0.36, 0.06);
const vec3 DEEP_WATER = vec3(0.001, 0.008, 0.018);

vec3 get_view_ray(vec2 pixel) {
    return normalize(vec3(from_pixel(pixel) - vec2(0, 0.1), 2));
}

// ---- The sky ----

float get_lattice_value(ivec2 position) {
    uint seed = position.x + 7919 * position.y;
    return random(seed);
}

// Value noise: a random value at each lattice point, smoothly interpolated.
float get_value_noise(vec2 position) {
    ivec2 cell = ivec2(floor(position));
    vec2 blend = smoothstep(0, 1, fract(position));
    float lower = mix(get_lattice_value(cell), get_lattice_value(cell + ivec2(1, 0)), blend.x);
    float upper = mix(get_lattice_value(cell + ivec2(0, 1)), get_lattice_value(cell + 1), blend.x);
    return mix(lower, upper, blend.y);
}

float get_cloud_density(vec2 position) {
    float sum = 0;
    for (float weight = 0.5; weight > 0.02; weight /= 2) {
        position.x += 0.04 * time;
        sum += weight * get_value_noise(position);
        position = 2.1 * rotation(0.5) * position;
    }
    return sum;
}

vec3 get_sky_color(vec3 ray, vec3 sun) {
    float height = abs(ray.y);
    float sun_distance = distance(ray, sun);
    vec3 color = ZENITH + DUSK * exp(-7 * height);
    float glow = 1.8 * exp(-12 * height - 1.8 * sun_distance) + 2.5 * exp(-11 * sun_distance);
    color += SUNLIGHT * glow;
    color += SUNLIGHT * 60 * (1 - smoothstep(0.03, 0.04, sun_distance));

    // A cloud is lit where it thins out towards the sun.
    vec2 position = vec2(0.8, 1.2) * ray.xz / (height + 0.1);
    float thickness = get_cloud_density(position);
    float lit = smoothstep(-0.05, 0.2, thickness - get_cloud_density(position + 0.25 * sun.xz));
    vec3 light = 0.7 * DUSK + 4 * SUNLIGHT * exp(-3 * sun_distance);
    float cover = smoothstep(0, 0.22, thickness + CLOUD_COVER - 1) * smoothstep(0.02, 0.15, height);
    return mix(color, vec3(0.04, 0.03, 0.07) + light * (0.08 + lit), cover);
}

// ---- The sea ----

// The slope in x and y, and the height in z: a sum of sharp-crested waves of rising frequency.
// Waves much shorter than `blur` are attenuated, to prevent aliasing.
vec3 get_sea_surface(vec2 position, int wave_count, float blur) {
    vec3 sum = vec3(0);
    vec2 heading = vec2(0.28, 0.96);
    float frequency = 0.6, height = WAVE_HEIGHT;
    for (int i = 0; i < wave_count; i++) {
        float phase = frequency * dot(heading, position) + 1.6 * sqrt(frequency) * time + i;
        float wave = height * exp(sin(phase) - 1);
        vec2 slope = frequency * wave * cos(phase) * heading;
        sum += vec3(slope, wave - 0.47 * height) / (1 + blur * frequency);
        position -= 0.6 * slope / frequency; // domain warping: moves short waves to crests
        heading = rotation(2.4) * heading;
        frequency *= 1.23;
        height *= 0.78;
    }
    return sum;
}

// Ray marching: returns the distance to the sea, in steps proportional to the height above it.
float march_to_sea(vec3 ray) {
    float travelled = (EYE_HEIGHT - 2 * WAVE_HEIGHT) / -ray.y;
    for (int i = 0; i < 16; i++) {
        vec3 position = vec3(0, EYE_HEIGHT, 0) + travelled * ray;
        travelled += (position.y - get_sea_surface(position.xz, 5, 0).z) / (0.25 - ray.y);
    }
    return travelled;
}

vec3 paint(ivec2 pixel) {
    vec3 sun = get_view_ray(mouse - vec2(0, 0.1 * resolution.y));
    vec3 ray = get_view_ray(pixel);
    vec3 water = vec3(0);
    float reflectance = 1;
    if (ray.y < -0.0001) {
        float hit_distance = march_to_sea(ray);
        float blur = 0.15 * hit_distance / (-ray.y * resolution.y);
        vec3 surface = get_sea_surface(hit_distance * ray.xz, 24, blur);
        vec3 normal = normalize(vec3(-surface.x, 1, -surface.y));
        // Schlick's approximation of the Fresnel term: water reflects most at grazing angles.
        reflectance = 0.02 + 0.9 * pow(clamp(1 + dot(ray, normal), 0, 1), 5);
        water = DEEP_WATER * (1 + 4 * smoothstep(-WAVE_HEIGHT, 2 * WAVE_HEIGHT, surface.z));
        ray = reflect(ray, normal);
    }
    vec3 light = mix(water, get_sky_color(ray, sun), reflectance);
    return pow(1 - exp(-1.2 * light), vec3(1 / 2.2));
}
