// Two workgroups of 8 x 5 invocations: each has a warp of four rows, and a warp of one row.
#version 450
layout(local_size_x = 8, local_size_y = 5) in;
layout(binding = 0) buffer Matrix { uint rows[16][16], columns[16][16]; };

void main() {
    uvec2 position = gl_GlobalInvocationID.xy;
    uint word = rows[position.y][position.x]; // expect global_requests=4 global_sectors=10 mean_active_lanes=20
    barrier();                                // expect barriers=4
    columns[position.x][position.y] = word;   // expect global_requests=4 global_sectors=32 sampled=false
}
