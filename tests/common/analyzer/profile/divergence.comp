// One warp. Lanes make a request together only in the same branch, iteration and call.
#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Words { uint words[1024]; };

uint load_in_branches(uint index) {
    return words[index]; // expect global_requests=2 global_sectors=8 mean_active_lanes=16
}

uint find_by_returning(uint i) {
    for (uint step = 0;; step++) {
        if (step == i / 16) {
            return words[i]; // expect global_requests=2 global_sectors=4
        }
    }
}

void main() {
    uint i = gl_LocalInvocationIndex, word;
    if (i < 12) {
        word = words[i]; // expect global_requests=1 global_sectors=2 mean_active_lanes=12
    }
    if (i % 2 == 0) {
        word = load_in_branches(i);
    } else {
        word = load_in_branches(i);
    }
    for (uint step = 0; step <= i / 8; step++) { // 32, 24, 16 and 8 lanes
        word = words[32 * step + i]; // expect global_requests=4 global_sectors=10 mean_active_lanes=20
    }
    word = words[i]; // expect global_requests=1 mean_active_lanes=32
    for (uint step = 0; step < 4; step++) {
        if (step != i / 8) {
            continue;
        }
        word = words[i]; // expect global_requests=4 global_sectors=4 mean_active_lanes=8
    }
    for (uint outer = 0; outer < 3; outer++) {
        for (uint inner = 0; inner <= i / 16; inner++) {
            word = words[i]; // expect global_requests=6 global_sectors=18
        }
    }
    word = find_by_returning(i);
    word = words[i]; // expect global_requests=1 mean_active_lanes=32
    if (i >= 8) {
        return;
    }
    words[i] = word; // expect global_requests=1 mean_active_lanes=8
}
