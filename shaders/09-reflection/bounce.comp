// Drops balls on a floor. Its interface has one of each: a uniform block, a buffer of structs, push
// constants and a specialization constant. A vec3 starts at a multiple of 16 bytes, so both blocks
// have padding that the same members would not have in C.
#version 460

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint STEPS = 1;

struct Ball {
    vec3 position;
    vec3 velocity;
    uint bounces;
};

layout(binding = 0) uniform World {
    float bounciness;
    vec3 gravity;
} world;

layout(binding = 1) buffer Balls { Ball balls[]; };

layout(push_constant) uniform Push { float seconds; }; // of one step

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i >= balls.length()) {
        return;
    }
    Ball ball = balls[i];
    for (uint step = 0; step < STEPS; step++) {
        ball.velocity += world.gravity * seconds;
        ball.position += ball.velocity * seconds;
        if (ball.position.y < 0) {
            ball.position.y = 0;
            ball.velocity.y *= -world.bounciness;
            ball.bounces++;
        }
    }
    balls[i] = ball;
}
