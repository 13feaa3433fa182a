// Decoupled look-back: a tile computes its exclusive prefix from the states that its predecessors
// publish during the same dispatch (Merrill and Garland, "Single-pass Parallel Prefix Scan with
// Decoupled Look-back", 2016). On a timeout it recomputes the missing aggregate, so it needs no
// forward progress (Smith, Levien and Owens, "Decoupled Fallback", 2025).
//
// Declare two constants before including this: the operator OP, and PREFIX_PER_INVOCATION. If that
// is false, a tile has one prefix. If true, it has one per channel, such as a radix sort's digit,
// and each invocation looks back for its own channel.
#ifndef LOOK_BACK_GLSL
#define LOOK_BACK_GLSL
#extension GL_KHR_memory_scope_semantics : require
#include "index.glsl"
#include "workgroup.glsl"

// The status of a tile's state, which says what its value is.
const uint NOT_READY = 0;
const uint AGGREGATE = 1;        // the reduction of the tile's own values
const uint INCLUSIVE_PREFIX = 2; // the reduction of this tile and all its predecessors

#define RELAXED gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed

// The including shader owns the memory, and defines these functions.
uint take_ticket(); // increments a counter that is 0 when the dispatch starts
uint load_tile_state(uint tile, uint channel, out uint value); // returns the status
void publish_inclusive_prefix(uint tile, uint channel, uint exclusive_prefix);
uint recompute_aggregate(uint tile, uint channel); // collective; must contain a barrier
void count_fallback();

// ---- Fault injection and statistics. With these defaults, neither generates code. ----

layout(constant_id = 1003) const uint WITHHOLD = 0; // every n-th tile appears NOT_READY forever
layout(constant_id = 1004) const bool COUNT_FALLBACKS = false;

uint poll_tile(uint tile, uint channel, out uint value) {
    uint status = load_tile_state(tile, channel, value);
    return WITHHOLD != 0 && tile % max(WITHHOLD, 1) == 0 ? NOT_READY : status;
}

// ---- Tile assignment ----

layout(constant_id = 1005) const bool TICKETS = true;

shared uint ticket;
shared uint max_tiles_left; // of the channels that have timed out

// Workgroups may start in any order. Tickets assign tiles in starting order, so that no tile waits
// for one that has not started. A barrier must separate this call from look_back().
uint acquire_tile(uint tile_count) {
    if (PREFIX_PER_INVOCATION && index_in_workgroup() == 0) {
        max_tiles_left = 0;
    }
    if (!TICKETS || workgroup_index() >= tile_count) {
        return workgroup_index();
    }
    if (index_in_workgroup() == 0) {
        ticket = take_ticket();
    }
    barrier();
    return ticket;
}

// ---- Polling: the window of predecessors slides back until the prefix is complete ----

struct LookBack {
    uint prefix;     // the reduction of the predecessors from tile `tiles_left` up
    uint tiles_left; // 0 when the prefix is complete
};

const int MAX_POLL_COUNT = 64; // unsuccessful polls, in total, before the timeout
int polls_left = MAX_POLL_COUNT;

// One channel per invocation: each issues WINDOW_SIZE independent loads.
const uint WINDOW_SIZE = 4;

LookBack poll_in_invocation(uint channel, LookBack state) {
    while (state.tiles_left > 0) {
        uint end = state.tiles_left, statuses[WINDOW_SIZE], values[WINDOW_SIZE];
        [[unroll]] for (uint i = 0; i < WINDOW_SIZE; i++) {
            statuses[i] = poll_tile(i < end ? end - 1 - i : 0, channel, values[i]);
        }
        bool is_included = true;
        [[unroll]] for (uint i = 0; i < WINDOW_SIZE; i++) {
            is_included = is_included && i < end && statuses[i] != NOT_READY;
            state.prefix = combine(OP, is_included ? values[i] : identity(OP), state.prefix);
            state.tiles_left -= !is_included ? 0 : statuses[i] == AGGREGATE ? 1 : state.tiles_left;
            is_included = is_included && statuses[i] == AGGREGATE;
        }
        if (statuses[0] == NOT_READY && --polls_left < 0) {
            atomicMax(max_tiles_left, state.tiles_left);
            break;
        }
    }
    return state;
}

// One channel per workgroup: a subgroup's invocations load one predecessor each. The aggregates
// count up to the first other status. An inclusive prefix, or the start of the input, ends the
// look-back. Both loop conditions are uniform across the subgroup.
LookBack poll_in_subgroup(LookBack state, bool is_single_window) {
    uint distance = index_in_subgroup();
    uint aggregate_count;
    do {
        bool is_tile = distance < state.tiles_left;
        uint value, last_status;
        do {
            uint status = poll_tile(is_tile ? state.tiles_left - 1 - distance : 0, 0, value);
            status = is_tile ? status : INCLUSIVE_PREFIX;
            aggregate_count = subgroup_find_first(status != AGGREGATE);
            last_status = subgroup_read(status, aggregate_count % SUBGROUP_SIZE);
        } while (last_status == NOT_READY && polls_left-- > 0);

        bool is_complete = last_status == INCLUSIVE_PREFIX;
        bool is_included = distance < min(aggregate_count + uint(is_complete), state.tiles_left);
        uint window_total = subgroup_reduce(OP, is_included ? value : identity(OP));
        state.prefix = combine(OP, window_total, state.prefix);
        state.tiles_left = is_complete ? 0 : state.tiles_left - aggregate_count;
    } while (aggregate_count == SUBGROUP_SIZE && !is_single_window);
    return state;
}

// For low latency, all subgroups poll consecutive windows at once, and only the last one slides.
layout(constant_id = 1006) const bool POLL_IN_ALL_SUBGROUPS = false;
const uint WINDOW_COUNT = POLL_IN_ALL_SUBGROUPS ? SUBGROUP_COUNT : 1;
shared LookBack windows[WINDOW_COUNT];

uint get_window_end(uint end, uint window) {
    return end - min(end, window * SUBGROUP_SIZE);
}

LookBack poll_in_workgroup(LookBack state) {
    uint end = state.tiles_left, window = subgroup_index();
    if (window < WINDOW_COUNT) {
        LookBack result = poll_in_subgroup(LookBack(identity(OP), get_window_end(end, window)),
                                           window + 1 < WINDOW_COUNT);
        if (index_in_subgroup() == 0) {
            windows[window] = result;
        }
    }
    barrier();
    [[unroll]] for (uint i = 0; i < WINDOW_COUNT; i++) {
        if (state.tiles_left == get_window_end(end, i)) { // no gap before this window
            state = LookBack(combine(OP, windows[i].prefix, state.prefix), windows[i].tiles_left);
        }
    }
    return state;
}

// ---- Look-back with fallback ----

// Polls until the prefix is complete, and publishes it, or until the timeout. Returns the
// workgroup's largest `tiles_left`: 0, or 1 + the index of an unpublished tile.
uint poll_predecessors(uint tile, uint channel, inout LookBack state, inout bool is_published) {
    state = PREFIX_PER_INVOCATION ? poll_in_invocation(channel, state) : poll_in_workgroup(state);
    if (state.tiles_left == 0 && !is_published) {
        publish_inclusive_prefix(tile, channel, state.prefix);
        is_published = true;
    }
    if (!PREFIX_PER_INVOCATION) {
        return state.tiles_left;
    }
    barrier();
    uint tiles_left = max_tiles_left;
    barrier(); // the fallback and the next call overwrite max_tiles_left
    return tiles_left;
}

// Returns the tile's exclusive prefix. The whole workgroup calls this, after it has published the
// tile's aggregate.
uint look_back(uint tile, uint channel) {
    LookBack state = LookBack(identity(OP), tile);
    bool is_published = false;
    for (uint end; (end = poll_predecessors(tile, channel, state, is_published)) != 0;) {
        if (PREFIX_PER_INVOCATION && index_in_workgroup() == 0) {
            max_tiles_left = 0;
        }
        if (COUNT_FALLBACKS && index_in_workgroup() == 0) {
            count_fallback();
        }
        uint aggregate = recompute_aggregate(end - 1, channel);
        if (state.tiles_left == end) {
            state = LookBack(combine(OP, aggregate, state.prefix), end - 1);
        }
    }
    return state.prefix;
}

#endif
