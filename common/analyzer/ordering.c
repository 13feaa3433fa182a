// Within a workgroup, barrier counts decide the order. Releases and acquires form a graph, which is
// searched only for a pair of conflicting accesses that barriers do not order.
//
// An acquire is taken to observe every release that was logged earlier at its location. That can
// hide a race, but never invents one.
#include "ordering.h"

#include <stdlib.h>

constexpr uint64_t MAX_VISITS = 200'000'000;

// GLSL 4.50 has only two-way fences, and its programs customarily have none on the reader's side.
static bool has_explicit_acquires(const instrumented_shader *shader) {
    bool is_explicit = shader->has_vulkan_memory_model;
    for (size_t i = 0; i < shader->sites.count; i++) {
        is_explicit |= shader->sites.items[i].acquires != shader->sites.items[i].releases;
    }
    return is_explicit;
}

ordering create_ordering(const dispatch_log *log) {
    ordering order = {log, !has_explicit_acquires(log->shader),
                      .barrier_counts = allocate_zeroed(get_record_count(log), sizeof(uint32_t))};
    APPEND(order.nodes, (graph_node){});
    return order;
}

void free_ordering(ordering *order) {
    for (size_t i = 0; i < order->workgroups.capacity; i++) {
        workgroup_state *workgroup = order->workgroups.entries[i].value.pointer;
        free(workgroup ? workgroup->barrier_records.items : nullptr);
        free(workgroup);
    }
    free(order->workgroups.entries);
    free(order->released.entries);
    free(order->barrier_counts);
    free(order->nodes.items);
    free(order->stack.items);
}

static node_index add_node(ordering *order, node_index first, node_index second,
                           observer releaser) {
    APPEND(order->nodes, (graph_node){order->record_index, {first, second}, 0, releaser});
    return (node_index)order->nodes.count - 1;
}

static node_index join_nodes(ordering *order, node_index older, node_index newer) {
    const node_index *parents = order->nodes.items[older].parents;
    if (!newer || newer == older || newer == parents[0] || newer == parents[1]) {
        return older;
    }
    return older ? add_node(order, older, newer, (observer){}) : newer;
}

void begin_record(ordering *order, uint32_t record_index) {
    const log_record *record = get_record(order->log, record_index);
    if (!order->workgroup || order->current.workgroup != record->workgroup) {
        map_value *entry = map_insert(&order->workgroups, record->workgroup);
        if (!entry->pointer) {
            entry->pointer =
                allocate_zeroed(1, sizeof(workgroup_state) + order->log->shader->workgroup_size *
                                                                 sizeof(invocation_state));
        }
        order->workgroup = entry->pointer;
    }
    invocation_state *invocation = &order->workgroup->invocations[get_invocation(record)];
    order->record_index = record_index;
    order->invocation = invocation;
    order->barrier_counts[record_index] = invocation->barrier_count;
    order->current = (observer){order->workgroup, record->workgroup, get_invocation(record),
                                invocation->barrier_count, invocation->subgroup_barrier_index};

    // By its first record after a barrier, the whole workgroup has arrived there.
    if (invocation->adopted_barrier_count != invocation->barrier_count) {
        invocation->adopted_barrier_count = invocation->barrier_count;
        invocation->acquired = invocation->adopted =
            order->workgroup->arrived[(invocation->barrier_count - 1) % 2];
    }
}

static bool precedes_in_workgroup(const ordering *order, uint32_t earlier_index,
                                  const observer *later) {
    const log_record *earlier = get_record(order->log, earlier_index);
    if (earlier->workgroup != later->workgroup) {
        return false;
    }
    const invocation_state *invocations = later->workgroup_state->invocations;
    return get_invocation(earlier) == later->invocation ||
           order->barrier_counts[earlier_index] < later->barrier_count ||
           (earlier_index < later->subgroup_barrier_index &&
            invocations[get_invocation(earlier)].subgroup ==
                invocations[later->invocation].subgroup);
}

bool happens_before(ordering *order, uint32_t earlier_index) {
    if (precedes_in_workgroup(order, earlier_index, &order->current)) {
        return true;
    }
    order->visit_stamp++;
    order->stack.count = 0;
    const node_index start = order->invocation->acquired;
    const uint32_t earlier_workgroup = get_record(order->log, earlier_index)->workgroup;
    search_result *cached =
        &order->search_cache[(start * 61 + earlier_workgroup) % SEARCH_CACHE_SIZE];
    APPEND(order->stack, start);
    if (cached->start == start) {
        APPEND(order->stack, cached->releaser);
    }
    while (order->stack.count > 0) {
        const node_index index = order->stack.items[--order->stack.count];
        graph_node *node = &order->nodes.items[index];
        if (node->record_index < earlier_index || node->visit_stamp == order->visit_stamp) {
            continue;
        }
        node->visit_stamp = order->visit_stamp;
        order->is_exhausted |= ++order->visit_count > MAX_VISITS;
        if (order->is_exhausted || (node->releaser.workgroup_state &&
                                    precedes_in_workgroup(order, earlier_index, &node->releaser))) {
            *cached = (search_result){start, index};
            return true;
        }
        APPEND(order->stack, node->parents[0]);
        APPEND(order->stack, node->parents[1]); // the newer one is searched first
    }
    return false;
}

static void acquire_node(ordering *order, node_index node) {
    invocation_state *invocation = order->invocation;
    invocation_state *subgroup = &order->workgroup->invocations[invocation->subgroup];
    invocation->acquired = join_nodes(order, invocation->acquired, node);
    subgroup->subgroup_acquired = join_nodes(order, subgroup->subgroup_acquired, node);
}

static bool includes_scope(const log_site *site, ordering_scope scope) {
    return scope == WORKGROUP_SCOPE || !site->is_workgroup_scope;
}

static void apply_fence(ordering *order, const log_site *site) {
    invocation_state *invocation = order->invocation;
    for (ordering_scope scope = 0; site->acquires && scope < SCOPE_COUNT; scope++) {
        if (includes_scope(site, scope)) {
            acquire_node(order, invocation->observed[scope]);
            invocation->observed[scope] = 0;
        }
    }
    const node_index node =
        site->releases ? add_node(order, invocation->acquired, 0, order->current) : 0;
    for (ordering_scope scope = 0; node && scope < SCOPE_COUNT; scope++) {
        if (includes_scope(site, scope)) {
            invocation->fenced[scope] = node;
            invocation->is_fence_current[scope] = true;
        }
    }
}

static void arrive_at_barrier(ordering *order) {
    invocation_state *invocation = order->invocation;
    workgroup_state *workgroup = order->workgroup;
    node_index *arrived = &workgroup->arrived[invocation->barrier_count % 2];
    if (invocation->barrier_count == workgroup->barrier_records.count) {
        APPEND(workgroup->barrier_records, order->record_index);
        *arrived = invocation->adopted;
    }
    if (invocation->acquired != invocation->adopted) {
        *arrived = join_nodes(order, *arrived, invocation->acquired);
    }
    invocation->barrier_count++;
}

// A relaxed write after a fence releases all that precedes it, not only what preceded the fence. So
// "fence, barrier, and then one invocation sets a flag" releases the whole workgroup's writes.
static void apply_atomic(ordering *order, const log_site *site, uint64_t location,
                         ordering_scope scope) {
    invocation_state *invocation = order->invocation;
    const uint64_t workgroup_hash = (order->current.workgroup + UINT64_C(1)) * 0x9E3779B97F4A7C15u;
    const uint64_t key = scope == DEVICE_SCOPE ? location : location ^ workgroup_hash;
    const bool releases = site->releases && includes_scope(site, scope);
    if (site->kind == SITE_READ || site->kind == SITE_ACQUIRE) {
        const node_index released = (node_index)map_get(&order->released, key).number;
        if ((site->acquires && includes_scope(site, scope)) || order->has_implicit_acquires) {
            acquire_node(order, released);
        } else {
            invocation->observed[scope] = join_nodes(order, invocation->observed[scope], released);
        }
    } else if (releases || invocation->fenced[scope]) {
        map_value *released = map_insert(&order->released, key);
        const node_index earlier = (node_index)released->number;
        released->number = releases || invocation->is_fence_current[scope]
                               ? add_node(order, invocation->acquired, earlier, order->current)
                               : join_nodes(order, earlier, invocation->fenced[scope]);
    }
}

void synchronize_record(ordering *order, uint64_t location) {
    const log_record *record = get_record(order->log, order->record_index);
    const log_site *site = get_site(order->log, record);
    invocation_state *invocation = order->invocation;
    if (site->is_atomic || site->is_volatile) {
        apply_atomic(order, site, location, WORKGROUP_SCOPE);
        if (site->space != SPACE_SHARED) {
            apply_atomic(order, site, location, DEVICE_SCOPE);
        }
    } else if (site->kind == SITE_WRITE && site->space != SPACE_SHARED) {
        invocation->is_fence_current[WORKGROUP_SCOPE] = false;
        invocation->is_fence_current[DEVICE_SCOPE] = false;
    } else if (site->kind == SITE_FENCE) {
        apply_fence(order, site);
    } else if (site->kind == SITE_BARRIER) {
        apply_fence(order, site);
        arrive_at_barrier(order);
    } else if (site->kind == SITE_SUBGROUP_BARRIER) {
        invocation->subgroup_barrier_index = order->record_index;
        invocation->acquired =
            join_nodes(order, invocation->acquired,
                       order->workgroup->invocations[invocation->subgroup].subgroup_acquired);
    } else if (site->kind == SITE_ENTRY) {
        invocation->subgroup = record->low % order->log->shader->workgroup_size;
    }
}
