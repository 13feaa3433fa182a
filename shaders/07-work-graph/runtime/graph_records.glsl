// A node's input and output records, under every scheduler. A workgroup stages both in shared
// memory, so allocating global slots costs one global atomic per target node, not one per record.
//
// The graph compiler defines NODE_COUNT, RECORD_WORDS and OUTPUT_RECORD_CAPACITY before this file,
// and get_node_info() and run_node() after it.
#extension GL_EXT_control_flow_attributes : require
#include "graph_state.glsl"

layout(constant_id = 103) const uint RECURSION_LIMIT = GRAPH_MAX_RECURSION;

// The number of earlier dispatches of this pipeline in this run.
layout(push_constant) uniform GraphPush { uint dispatch_index; } graph_push;

struct NodeInfo {
    uint batch_size;     // the maximum number of slots in a job
    uint grid_size;      // workgroups per record, or their maximum if the record sets the number
    uint grid_size_word; // the record's word that sets it, or GRAPH_FIXED_GRID
    uint max_recursion;
    uint target_mask;                    // bit n is set if it may send to node n
    uint output_offset, output_capacity; // the part of graph_output_records[] for records to it
};
NodeInfo get_node_info(uint node);
void run_node(uint node, uint record_count);

struct Slot {
    uint tag;
    uint words[RECORD_WORDS];
};

shared Slot graph_input_records[GRAPH_WORKGROUP_SIZE];
uint graph_job_tag; // of the current job's first slot

// An output record's tag is the index of its first slot within its target's output range.
shared Slot graph_output_records[OUTPUT_RECORD_CAPACITY];
shared uint graph_output_record_counts[NODE_COUNT], graph_output_slot_counts[NODE_COUNT];

// The destination of one job's output records for one target node.
struct OutputRange {
    uint record_count;
    uint local_slot_count;       // these slots become this workgroup's next input,
    uint first_slot, slot_count; // and the rest go to graph_words[]
};
shared OutputRange graph_output_ranges[NODE_COUNT];

// ---- Called while a node runs ----

// The remaining recursion levels: how many more times the current node may send to itself.
uint recursion_left() {
    uint limit = min(get_node_info(get_tag_node(graph_job_tag)).max_recursion, RECURSION_LIMIT);
    return limit - get_tag_depth(graph_job_tag);
}

// Stores the first fault of the run, which the host reports.
void report_fault(uint fault) {
    if (atomicCompSwap(graph_state.fault, 0, fault) == 0) {
        graph_state.faulty_node = get_tag_node(graph_job_tag);
    }
}

uint count_record_slots(NodeInfo target, uint words[RECORD_WORDS]) {
    uint slot_count = target.grid_size;
    [[unroll]] for (uint word = 0; word < RECORD_WORDS; word++) {
        slot_count = word == target.grid_size_word ? words[word] : slot_count;
    }
    return slot_count;
}

// Implements every send_NAME().
void enqueue_record(uint node, uint words[RECORD_WORDS]) {
    NodeInfo target = get_node_info(node);
    uint slot_count = count_record_slots(target, words);
    if (slot_count > target.grid_size) {
        report_fault(GRAPH_FAULT_GRID_TOO_LARGE);
    } else if (node == get_tag_node(graph_job_tag) && recursion_left() == 0) {
        report_fault(GRAPH_FAULT_RECURSION_LIMIT);
    } else if (slot_count > 0) {
        uint record_index = atomicAdd(graph_output_record_counts[node], 1);
        if (record_index < target.output_capacity) {
            uint slot_index = target.grid_size > 1
                                  ? atomicAdd(graph_output_slot_counts[node], slot_count)
                                  : record_index;
            graph_output_records[target.output_offset + record_index] = Slot(slot_index, words);
        } else {
            report_fault(GRAPH_FAULT_TOO_MANY_RECORDS);
        }
    }
}

// ---- Called by a scheduler before and after a node runs ----

void reset_output_counts(uint node) {
    graph_output_record_counts[node] = 0;
    graph_output_slot_counts[node] = 0;
}

void load_input_records(uint first_slot, uint slot_count) {
    uint i = gl_LocalInvocationIndex;
    if (i < slot_count) {
        uint offset = (first_slot + i) * (1 + RECORD_WORDS);
        graph_input_records[i].tag = graph_words[offset];
        [[unroll]] for (uint word = 0; word < RECORD_WORDS; word++) {
            graph_input_records[i].words[word] = graph_words[offset + 1 + word];
        }
    }
}

// Returns an unallocated range for the records that were sent to `node`, and resets their counts.
OutputRange take_output_counts(uint node) {
    NodeInfo target = get_node_info(node);
    uint record_count = min(graph_output_record_counts[node], target.output_capacity);
    OutputRange range = OutputRange(
        record_count, 0, 0, target.grid_size > 1 ? graph_output_slot_counts[node] : record_count);
    reset_output_counts(node);
    return range;
}

// Appends `range` to the level that starts at `level_first_slot`. If the node's capacity is
// exceeded, the range is truncated and required_end_slot makes the host fail the run.
void allocate_slots(uint node, uint level, uint level_first_slot, inout OutputRange range) {
    uint end_slot = graph_state.levels[node].end_slot;
    range.first_slot =
        level_first_slot + atomicAdd(graph_state.levels[level].slot_count, range.slot_count);
    if (range.first_slot + range.slot_count > end_slot) {
        atomicMax(graph_state.levels[node].required_end_slot, range.first_slot + range.slot_count);
        atomicMin(graph_state.levels[level].slot_count, 1u << 30); // prevents wraparound
        range.slot_count = end_slot - min(range.first_slot, end_slot);
    }
}

void store_output_slot(OutputRange range, uint slot_index, Slot slot) {
    if (slot_index < range.local_slot_count) {
        graph_input_records[slot_index] = slot;
    } else if (slot_index - range.local_slot_count < range.slot_count) {
        uint offset = (range.first_slot + slot_index - range.local_slot_count) * (1 + RECORD_WORDS);
        graph_words[offset] = slot.tag;
        [[unroll]] for (uint word = 0; word < RECORD_WORDS; word++) {
            graph_words[offset + 1 + word] = slot.words[word];
        }
    }
}

// Copies the output records to their ranges, once per workgroup of the target's grid.
void store_output_records(uint producer) {
    [[unroll]] for (uint node = 0; node < NODE_COUNT; node++) {
        if ((get_node_info(producer).target_mask >> node & 1) == 0) {
            continue;
        }
        NodeInfo target = get_node_info(node);
        OutputRange range = graph_output_ranges[node];
        uint depth = node == producer ? get_tag_depth(graph_job_tag) + 1 : 0;
        for (uint i = gl_LocalInvocationIndex; i < range.record_count; i += GRAPH_WORKGROUP_SIZE) {
            Slot record = graph_output_records[target.output_offset + i];
            uint slot_count = count_record_slots(target, record.words);
            for (uint workgroup = 0; workgroup < slot_count; workgroup++) {
                Slot slot = Slot(make_tag(node, depth, workgroup), record.words);
                store_output_slot(range, record.tag + workgroup, slot);
            }
        }
    }
}
