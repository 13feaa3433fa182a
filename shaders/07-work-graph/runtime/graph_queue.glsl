// The `queue` scheduler: persistent workgroups, the workers, run any node's jobs from one queue.
// The idea: a job starts as soon as it is published, with no barrier between levels. A worker
// retains one job of a node's recursive output, which then never leaves shared memory.
// The limit: a job that passes through the queue costs several global memory round trips, and the
// partial batches of different producers are not merged.
//
// A worker takes a ticket, which is an index into the queue, and polls that entry. Vulkan does not
// guarantee forward progress between workgroups, so a worker exits once it reaches MAX_POLL_COUNT
// or MAX_JOB_COUNT. It saves its ticket, and the host dispatches again while any job is unfinished.
layout(constant_id = 105) const uint MAX_JOB_COUNT = 16;  // per worker and dispatch
layout(constant_id = 106) const uint MAX_POLL_COUNT = 16; // per worker and dispatch

#define GRAPH_RELAXED gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed

shared uint queue_current_job;
shared bool queue_is_drained;
shared uint queue_first_new_jobs[NODE_COUNT], queue_new_job_sizes[NODE_COUNT];
uint queue_remaining_jobs = MAX_JOB_COUNT;
uint queue_remaining_polls = MAX_POLL_COUNT;

// One invocation writes a slot and a second publishes its job. In another workgroup, a third
// dequeues the job and a fourth reads the slot. The write happens before the read because of this
// chain: synchronize_workgroup(), release_writes(), an atomic store; an atomic load,
// acquire_writes(), synchronize_workgroup(). Call all three in uniform control flow.
void synchronize_workgroup() {
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                   gl_StorageSemanticsBuffer | gl_StorageSemanticsShared,
                   gl_SemanticsAcquireRelease);
}

void release_writes() {
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}

void acquire_writes() {
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
}

// ---- Enqueuing jobs ----

// Splits the output for `node` into jobs of equal size, and allocates slots and queue entries for
// those that this worker does not retain.
void allocate_output_range(uint node) {
    OutputRange range = take_output_counts(node);
    if (range.slot_count > 0) {
        uint batch_size = get_node_info(node).batch_size;
        uint job_count = (range.slot_count + batch_size - 1) / batch_size;
        uint job_size = (range.slot_count + job_count - 1) / job_count;
        range.local_slot_count =
            node == get_tag_node(graph_job_tag) && queue_remaining_jobs > 0 ? job_size : 0;
        range.slot_count -= range.local_slot_count;
        if (range.slot_count > 0) {
            allocate_slots(node, node, graph_state.levels[node].first_slot, range);
            job_count = (range.slot_count + job_size - 1) / job_size;
            atomicAdd(graph_state.unfinished_job_count, job_count);
            queue_first_new_jobs[node] = atomicAdd(graph_state.queue_tail, job_count);
            queue_new_job_sizes[node] = job_size;
        }
    }
    graph_output_ranges[node] = range;
}

void publish_jobs() {
    uint total_slot_count = 0;
    [[unroll]] for (uint node = 0; node < NODE_COUNT; node++) {
        total_slot_count += graph_output_ranges[node].slot_count;
    }
    if (total_slot_count == 0) {
        return;
    }
    release_writes();
    [[unroll]] for (uint node = 0; node < NODE_COUNT; node++) {
        uint slot_count = graph_output_ranges[node].slot_count;
        uint job_size = slot_count > 0 ? queue_new_job_sizes[node] : 1;
        for (uint i = gl_LocalInvocationIndex; i * job_size < slot_count;
             i += GRAPH_WORKGROUP_SIZE) {
            uint job = make_job(graph_output_ranges[node].first_slot + i * job_size,
                                min(job_size, slot_count - i * job_size));
            atomicStore(graph_words[QUEUE_JOBS_OFFSET + queue_first_new_jobs[node] + i], job,
                        GRAPH_RELAXED);
        }
    }
}

// When the queue is drained, each worker holds one of the tickets that follow the last job's.
void publish_stop_jobs() {
    acquire_writes();
    synchronize_workgroup();
    uint tail = atomicLoad(graph_state.queue_tail, GRAPH_RELAXED);
    for (uint i = gl_LocalInvocationIndex; i < QUEUE_WORKER_COUNT; i += GRAPH_WORKGROUP_SIZE) {
        atomicStore(graph_words[QUEUE_JOBS_OFFSET + tail + i], STOP_JOB, GRAPH_RELAXED);
    }
}

// ---- Dequeuing jobs ----

// Returns NO_JOB on timeout. Clears the entry of a dequeued job, for the next run.
uint dequeue_job(uint ticket) {
    uint job = atomicLoad(graph_words[QUEUE_JOBS_OFFSET + ticket], GRAPH_RELAXED);
    for (; job == NO_JOB && queue_remaining_polls > 0; queue_remaining_polls--) {
        job = atomicLoad(graph_words[QUEUE_JOBS_OFFSET + ticket], GRAPH_RELAXED);
    }
    if (job > STOP_JOB) {
        atomicStore(graph_words[QUEUE_JOBS_OFFSET + ticket], NO_JOB, GRAPH_RELAXED);
    }
    return job;
}

// Runs `job`, and then each job that the worker retains from the previous one's output.
void run_job(uint job) {
    uint slot_count = get_job_slot_count(job);
    load_input_records(get_job_first_slot(job), slot_count);
    barrier();
    while (slot_count > 0) {
        queue_remaining_jobs--;
        graph_job_tag = graph_input_records[0].tag;
        uint node = get_tag_node(graph_job_tag);
        run_node(node, slot_count);
        barrier();
        if (gl_LocalInvocationIndex < NODE_COUNT) {
            allocate_output_range(gl_LocalInvocationIndex);
        }
        barrier();
        store_output_records(node);
        synchronize_workgroup();
        publish_jobs();
        slot_count = graph_output_ranges[node].local_slot_count;
    }
}

void main() {
    bool is_leader = gl_LocalInvocationIndex == 0;
    uint ticket_offset = QUEUE_TICKETS_OFFSET + gl_WorkGroupID.x;
    uint ticket = 0;
    if (is_leader) {
        bool is_resuming = graph_push.dispatch_index > 0;
        ticket = is_resuming ? graph_words[ticket_offset] : atomicAdd(graph_state.next_ticket, 1);
    }
    if (gl_LocalInvocationIndex < NODE_COUNT) {
        reset_output_counts(gl_LocalInvocationIndex);
    }

    while (queue_remaining_jobs > 0) {
        if (is_leader) {
            queue_current_job = dequeue_job(ticket);
        }
        acquire_writes();
        synchronize_workgroup();
        if (queue_current_job <= STOP_JOB) {
            break;
        }
        run_job(queue_current_job);
        if (is_leader) {
            ticket = atomicAdd(graph_state.next_ticket, 1);
            queue_is_drained = atomicAdd(graph_state.unfinished_job_count, -1u) == 1;
        }
        barrier();
        if (queue_is_drained) {
            publish_stop_jobs();
        }
    }

    if (is_leader) {
        graph_words[ticket_offset] = ticket;
    }
}
