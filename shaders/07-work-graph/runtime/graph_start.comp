// Starts a run: resets the counters, and stores the host's record in the entry node's slots.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "graph_state.glsl"

layout(push_constant) uniform Push {
    uint record[GRAPH_MAX_RECORD_WORDS];
    uint record_words;
    uint node;
    uint slot_count; // that the record occupies; each slot is one job
    uint level_count;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint slot = graph_state.levels[node].first_slot + i;
    if (i == 0) {
        graph_state.unfinished_job_count = QUEUE_WORKER_COUNT > 0 ? slot_count : 0;
        graph_state.queue_tail = slot_count;
        graph_state.next_ticket = 0;
    }
    if (i < level_count) {
        uint level_slot_count = i == node ? slot_count : 0;
        graph_state.levels[i].slot_count = level_slot_count;
        graph_state.levels[i].workgroups = uvec3(min(level_slot_count, 65535), 1, 1);
    }
    if (i < slot_count) {
        graph_words[slot * (1 + record_words)] = make_tag(node, 0, i);
        for (uint word = 0; word < record_words; word++) {
            graph_words[slot * (1 + record_words) + 1 + word] = record[word];
        }
    }
    if (i < slot_count && QUEUE_WORKER_COUNT > 0) {
        graph_words[QUEUE_JOBS_OFFSET + i] = make_job(slot, 1);
    }
    // Workers clear the entries that they dequeue, except for the STOP_JOB at their last ticket.
    if (i < QUEUE_WORKER_COUNT && graph_words[QUEUE_TICKETS_OFFSET + i] >= slot_count) {
        graph_words[QUEUE_JOBS_OFFSET + graph_words[QUEUE_TICKETS_OFFSET + i]] = NO_JOB;
    }
}
