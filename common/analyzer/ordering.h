// The happens-before relation between the records of a log, which are replayed in order.
#ifndef ORDERING_H
#define ORDERING_H

#include "log.h"

// A node of the synchronization graph stands for a set of accesses that happen before it. Members
// of this type are indices of nodes, and 0 is the empty set.
typedef uint32_t node_index;

// A release or an acquire at device scope also has workgroup scope.
typedef enum ordering_scope { WORKGROUP_SCOPE, DEVICE_SCOPE, SCOPE_COUNT } ordering_scope;

typedef struct invocation_state {
    uint32_t barrier_count;
    uint32_t adopted_barrier_count; // that `acquired` includes the workgroup's nodes for
    uint32_t subgroup;
    uint32_t subgroup_barrier_index;    // the record of its latest subgroup barrier
    node_index acquired;                // happens before its next access
    node_index adopted;                 // `acquired` as it was after the latest barrier
    node_index observed[SCOPE_COUNT];   // by relaxed reads, which the next fence acquires
    node_index fenced[SCOPE_COUNT];     // by its latest fence, which a relaxed write releases
    node_index subgroup_acquired;       // by any member of the subgroup with this index
    bool is_fence_current[SCOPE_COUNT]; // it has written no buffer since that fence
} invocation_state;

typedef struct workgroup_state {
    node_index arrived[2];           // acquired by those that arrived at an even or an odd barrier
    ARRAY(uint32_t) barrier_records; // the first arrival at each barrier
    const log_record *exit_record;   // the first exit after all barriers so far
    invocation_state invocations[];
} workgroup_state;

// An invocation at one point in its execution.
typedef struct observer {
    const workgroup_state *workgroup_state;
    uint32_t workgroup, invocation;
    uint32_t barrier_count, subgroup_barrier_index;
} observer;

typedef struct graph_node {
    uint32_t record_index; // at which it was made: it holds no later access
    node_index parents[2];
    uint32_t visit_stamp;
    observer releaser; // if set, the node also holds what precedes this within its workgroup
} graph_node;

// The result of a search from `start`, which the next one is likely to repeat.
typedef struct search_result {
    node_index start, releaser;
} search_result;

enum : uint32_t { SEARCH_CACHE_SIZE = 1024 };

typedef struct ordering {
    const dispatch_log *log;
    bool has_implicit_acquires; // every atomic read acquires
    uint32_t record_index;      // the current record
    workgroup_state *workgroup;
    invocation_state *invocation;
    observer current;

    uint32_t *barrier_counts; // of each record's invocation, at that record
    hash_map workgroups;      // to their workgroup_state
    hash_map released; // from a location and a scope to the node that atomic writes released there
    ARRAY(graph_node) nodes;
    ARRAY(node_index) stack;
    search_result search_cache[SEARCH_CACHE_SIZE];
    uint32_t visit_stamp;
    uint64_t visit_count;
    bool is_exhausted; // the graph was too large to search, so happens_before() returns true
} ordering;

ordering create_ordering(const dispatch_log *log);
void free_ordering(ordering *order);

// Makes a record the current one.
void begin_record(ordering *order, uint32_t record_index);

// Whether an earlier record happens before the current one.
bool happens_before(ordering *order, uint32_t earlier_index);

// Applies the current record's barrier, fence, release or acquire. `location` is that of its
// access.
void synchronize_record(ordering *order, uint64_t location);

#endif
