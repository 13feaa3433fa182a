// A scan in a single pass (Merrill and Garland, "Single-pass Parallel Prefix Scan with Decoupled
// Look-back", 2016), which reads and writes each value once.
// The idea: a tile publishes its total early, and looks back at what earlier tiles published.
// The limit: Vulkan does not guarantee forward progress, so a wait for another tile can time out.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
const uint ITEMS = 32, RUN = 4; // values per invocation, and per load
#include "items.glsl"           // the tile scan of the variant many-items

layout(constant_id = 0) const uint OP = OP_ADD;
layout(constant_id = 1) const bool EXCLUSIVE = false;

// A tile's status, and what the value published with it combines.
const uint NOT_READY = 0;
const uint AGGREGATE = 1;        // the tile's own values
const uint INCLUSIVE_PREFIX = 2; // the tile's own values and all values before them

// Each word holds the status above 16 bits of the value. A reader that finds the same status in
// both words has the whole value, so relaxed atomics suffice: no order between words is needed.
struct TileState {
    uint low, high;
};
#define RELAXED gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed

// Two views of each buffer: one value per element, and four.
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 0) readonly buffer Values4 { uvec4 values4[]; };
layout(binding = 1) writeonly buffer Results { uint results[]; };
layout(binding = 1) writeonly buffer Results4 { uvec4 results4[]; };
layout(binding = 2) buffer Progress { // the host clears it before each scan
    uint next_tile;
    TileState states[];
} progress;
layout(binding = 3) buffer Timeouts { uint timeout_count; };
layout(push_constant) uniform Push {
    uint count;
    uint tile_count;
    uint max_poll_count;
    uint withhold; // simulates stalls: if not 0, every withhold-th tile publishes nothing
};

shared uint ticket;

void publish_state(uint tile, uint status, uint value) {
    if (gl_LocalInvocationID.x == 0 && (withhold == 0 || tile % withhold != 0)) {
        atomicStore(progress.states[tile].low, status << 16 | (value & 0xFFFF), RELAXED);
        atomicStore(progress.states[tile].high, status << 16 | value >> 16, RELAXED);
    }
}

// Returns the tile's status once it has one, or NOT_READY after a timeout.
uint wait_for_state(uint tile, out uint value) {
    for (uint poll = 0; poll < max_poll_count; poll++) {
        uint low = atomicLoad(progress.states[tile].low, RELAXED);
        uint high = atomicLoad(progress.states[tile].high, RELAXED);
        value = high << 16 | (low & 0xFFFF);
        if (low >> 16 != NOT_READY && low >> 16 == high >> 16) {
            return low >> 16;
        }
    }
    atomicAdd(timeout_count, 1);               // the host reports the error
    atomicMax(progress.next_tile, tile_count); // cancels the tiles that have not started
    return NOT_READY;
}

uint load_value(uint index) {
    return index < count ? admit(OP, values[index]) : identity(OP);
}

// Only the last tile can be partial. The others are loaded and stored in vectors.
void load_tile(uint tile, out uint items[ITEMS]) {
    uint start = tile * TILE_SIZE;
    if (start + TILE_SIZE <= count) {
        [[unroll]] for (uint i = 0; i < ITEMS; i += RUN) {
            uvec4 vector = values4[(start + item_position(i)) / RUN];
            [[unroll]] for (uint j = 0; j < RUN; j++) {
                items[i + j] = admit(OP, vector[j]);
            }
        }
    } else {
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            items[i] = load_value(start + item_position(i));
        }
    }
}

void store_tile(uint tile, uint prefix, uint items[ITEMS]) {
    uint start = tile * TILE_SIZE;
    [[unroll]] for (uint i = 0; i < ITEMS; i += RUN) {
        uint index = start + item_position(i);
        uvec4 vector;
        [[unroll]] for (uint j = 0; j < RUN; j++) {
            vector[j] = release(OP, combine(OP, prefix, items[i + j]));
        }
        if (index + RUN <= count) {
            results4[index / RUN] = vector;
        } else {
            for (uint j = 0; index + j < count; j++) {
                results[index + j] = vector[j];
            }
        }
    }
}

void main() {
    if (workgroup_index() >= tile_count) {
        return;
    }
    // Workgroups can start in any order. Each takes the next tile when it starts, so it never waits
    // for a tile that has not started.
    if (gl_LocalInvocationID.x == 0) {
        ticket = atomicAdd(progress.next_tile, 1);
    }
    barrier();
    uint tile = ticket;
    if (tile >= tile_count) { // cancelled by a timeout
        return;
    }

    uint items[ITEMS];
    load_tile(tile, items);
    uint aggregate = items_scan(OP, EXCLUSIVE, items);
    publish_state(tile, AGGREGATE, aggregate);

    // Look back through a window of earlier tiles, one per invocation. Combine their aggregates up
    // to the nearest inclusive prefix. If the window holds none, move it further back.
    uint prefix = identity(OP);
    uint distance = gl_LocalInvocationID.x;
    uint prefix_distance = WORKGROUP_SIZE;
    for (uint window_end = tile; prefix_distance == WORKGROUP_SIZE; window_end -= WORKGROUP_SIZE) {
        uint status = INCLUSIVE_PREFIX, value = identity(OP); // the state before tile 0
        if (distance < window_end) {
            status = wait_for_state(window_end - 1 - distance, value);
        }
        prefix_distance = workgroup_reduce(OP_MIN, status != AGGREGATE ? distance : WORKGROUP_SIZE);
        value = distance <= prefix_distance ? value : identity(OP);
        prefix = combine(OP, workgroup_reduce(OP, value), prefix);
    }

    publish_state(tile, INCLUSIVE_PREFIX, combine(OP, prefix, aggregate));
    store_tile(tile, prefix, items);
}
