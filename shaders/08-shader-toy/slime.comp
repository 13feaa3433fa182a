// Slime mould, after Jeff Jones's model of Physarum. Each agent deposits a trail, and turns
// towards the strongest trail ahead. The network emerges from that rule, in state that persists
// from frame to frame. Press the mouse button to attract the agents.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "toy.glsl"

const float SENSOR_DISTANCE = 11; // in pixels
const float SENSOR_ANGLE = 0.5;   // to each side, in radians
const float TURN_ANGLE = 0.35;
const float STEP_SIZE = 1.3;
const float DECAY = 0.86;
const float DEPOSIT = 1024; // 1.0 in the trail's fixed-point format: atomics need integers

// A state element holds its pixel's trail in x. In even rows it also holds one agent, which may be
// at any pixel: the position in y and z, and the heading in w.
float get_trail(vec2 position) {
    return before[get_state_index(ivec2(floor(position)))].x / DEPOSIT;
}

float sense_attractant(vec2 position) {
    return get_trail(position) + pressed * 4000 / (40 + distance(position, mouse));
}

void update_agent(uint agent) {
    uint seed = hash(agent) + frame;
    vec2 position = uintBitsToFloat(before[agent].yz);
    float heading = uintBitsToFloat(before[agent].w);
    // A few agents respawn in every frame, which keeps the network from converging.
    if (before[agent].yzw == uvec3(0) || random(seed) < 0.004) {
        position = vec2(random(seed), random(seed)) * resolution;
        heading = TAU * random(seed);
    }
    // The sensor distance grows with the trail's density, which gives both thin and thick branches.
    float range = SENSOR_DISTANCE * min(0.25 + 0.12 * get_trail(position), 2.5);
    float left = sense_attractant(position + range * get_direction(heading - SENSOR_ANGLE));
    float ahead = sense_attractant(position + range * get_direction(heading));
    float right = sense_attractant(position + range * get_direction(heading + SENSOR_ANGLE));
    if (ahead < max(left, right)) {
        heading += TURN_ANGLE * sign(right - left);
    }
    position = mod(position + STEP_SIZE * get_direction(heading), resolution);

    after[agent].y = floatBitsToUint(position.x);
    after[agent].z = floatBitsToUint(position.y);
    after[agent].w = floatBitsToUint(heading);
    atomicAdd(after[get_state_index(ivec2(position))].x, uint(DEPOSIT));
}

vec3 paint(ivec2 pixel) {
    if (pixel.y % 2 == 0) {
        update_agent(get_state_index(pixel));
    }
    // The trail diffuses and decays.
    float neighbor_sum = get_trail(pixel + vec2(1, 0)) + get_trail(pixel - vec2(1, 0)) +
                   get_trail(pixel + vec2(0, 1)) + get_trail(pixel - vec2(0, 1));
    float diffused = mix(get_trail(pixel), neighbor_sum / 4, 0.5);
    atomicAdd(after[get_state_index(pixel)].x, uint(DECAY * diffused * DEPOSIT));

    vec3 faint = vec3(0.02, 0.24, 0.34) * (1 - exp(-diffused / 2));
    vec3 strong = 1 - exp(-pow(diffused / 16, 1.5) * vec3(2.2, 0.8, 0.14));
    return faint + strong;
}
