// Arrays whose lengths are specialization constants, in shared memory and in blocks.
#version 460
layout(local_size_x = 1) in;
layout(constant_id = 0) const int SHARED_LENGTH = 8;
layout(constant_id = 1) const uint INNER_LENGTH = 2;
layout(constant_id = 2) const uint LAST_LENGTH = 2;
layout(constant_id = 3) const uint PUSH_LENGTH = 2;
layout(constant_id = 4) const uint ROW_LENGTH = 2;

shared vec3 tile[SHARED_LENGTH > 4 ? SHARED_LENGTH * 2 - 1 : SHARED_LENGTH];
layout(binding = 0) buffer Data { uint inner[INNER_LENGTH]; uint after; uint last[LAST_LENGTH]; } data;
struct Row { uint cells[ROW_LENGTH]; };
layout(binding = 1) buffer Rows { Row rows[]; };
layout(push_constant) uniform Push { uint pushed[PUSH_LENGTH]; };

void main() {
    tile[0] = vec3(pushed[0] + rows[0].cells[0]);
    data.after = 77;
    data.inner[INNER_LENGTH - 1] = 1;
    data.last[LAST_LENGTH - 1] = 2 + uint(tile[0].x);
}
