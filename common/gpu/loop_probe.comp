// Replaces a requested number of iterations with the number that the driver executes.
#version 460

layout(local_size_x = 1) in;
layout(binding = 0) buffer Iterations { uint iteration_count; };

void main() {
    const uint requested = iteration_count;
    uint executed = 0;
    for (uint i = 0; i < requested; i++) {
        executed += 1 + (executed >> 31); // the shift keeps the compiler from removing the loop
    }
    iteration_count = executed;
}
