// The two buffers that hold a graph's pending work.
#extension GL_KHR_memory_scope_semantics : require
#include "graph_limits.h"

layout(local_size_x = GRAPH_WORKGROUP_SIZE) in;
layout(constant_id = 100) const uint QUEUE_WORKER_COUNT = 0;   // 0 under the other schedulers
layout(constant_id = 101) const uint QUEUE_JOBS_OFFSET = 0;    // an index into graph_words[]
layout(constant_id = 102) const uint QUEUE_TICKETS_OFFSET = 0; // an index into graph_words[]

// A level is the input records of one node at one recursion depth. They occupy consecutive slots:
// one per record, or one per workgroup if the node launches a grid.
struct Level {
    uvec3 workgroups; // a VkDispatchIndirectCommand
    uint slot_count;  // requested so far, which may exceed the capacity
    uint first_slot;
    uint end_slot;          // of all of the node's slots; valid at depth 0 only
    uint required_end_slot; // nonzero once end_slot was exceeded; valid at depth 0 only
    uint padding[25];
};

// Each contended counter has its own cache line.
layout(binding = GRAPH_STATE_BINDING) buffer GraphState {
    uint fault, faulty_node;
    layout(offset = 128) uint unfinished_job_count;
    layout(offset = 256) uint queue_tail;
    layout(offset = 384) uint next_ticket;
    layout(offset = 512) Level levels[]; // indexed by depth * NODE_COUNT + node
} graph_state;

// The slots; then, for the queue scheduler, the job queue and each worker's ticket.
layout(binding = GRAPH_WORDS_BINDING) coherent buffer GraphWords { uint graph_words[]; };

// A slot is a tag followed by the record's words.
uint make_tag(uint node, uint depth, uint workgroup) { return workgroup << 14 | depth << 5 | node; }
uint get_tag_node(uint tag) { return tag & GRAPH_MAX_NODES - 1; }
uint get_tag_depth(uint tag) { return tag >> 5 & GRAPH_MAX_RECURSION; }
uint get_tag_workgroup(uint tag) { return tag >> 14; }

// A job is the input of one workgroup launch: up to 128 consecutive slots.
const uint NO_JOB = 0;
const uint STOP_JOB = 1;
uint make_job(uint first_slot, uint slot_count) { return first_slot + 1 << 7 | slot_count - 1; }
uint get_job_first_slot(uint job) { return (job >> 7) - 1; }
uint get_job_slot_count(uint job) { return (job & 127) + 1; }
