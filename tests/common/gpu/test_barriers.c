// Automatic barriers. A software device computes correct results without them, and the validation
// layer detects few missing ones, so these tests check the trace.
#include "fixture.h"

#include "address.comp.h"
#include "copy.comp.h"
#include "increment.comp.h"
#include "linked_list.comp.h"
#include "mirror.comp.h"

#define INCREMENT "dispatch increment: 1x1x1 workgroups\n"
#define COPY "dispatch copy: 1x1x1 workgroups\n"
#define ADDRESS "dispatch address: 1x1x1 workgroups\n"
#define LINKED_LIST "dispatch linked_list: 1x1x1 workgroups\n"
#define MIRROR "dispatch mirror: 1x1x1 workgroups\n"
#define TO_HOST "  barrier transfer -> host: read after write of the staging buffer\n"

#define assert_trace(expected) assert_string_equal(take_trace(), expected)

static gpu_pipeline *increment_pipeline, *copy_pipeline;
static gpu_buffer *buffer_a, *buffer_b, *buffer_c;

// Raw commands are enclosed in full barriers.
static void clear_hazards_and_trace() {
    gpu_begin_raw(gpu);
    gpu_end_raw(gpu);
    take_trace();
}

static void make_resources() {
    increment_pipeline = make_pipeline(&increment_shader);
    copy_pipeline = make_pipeline(&copy_shader);
    buffer_a = make_buffer("a", nullptr, 16);
    buffer_b = make_buffer("b", nullptr, 16);
    buffer_c = make_buffer("c", nullptr, 16);
    clear_hazards_and_trace();
}

static void dispatch_increment(gpu_buffer *buffer) {
    increment_dispatch(increment_pipeline, (gpu_extent){1}, &(increment_args){buffer, .count = 1});
}

static void dispatch_copy(gpu_buffer *target, gpu_buffer *source) {
    copy_dispatch(copy_pipeline, (gpu_extent){1}, &(copy_args){.source = source, .target = target});
}

static void test_orders_read_after_write(void **) {
    make_resources();
    dispatch_increment(buffer_a);
    assert_trace(INCREMENT);
    for (int i = 0; i < 2; i++) {
        dispatch_increment(buffer_a);
        assert_trace("  barrier compute -> compute: read after write of a\n" INCREMENT);
    }
    assert_int_equal(read_word(buffer_a, 0), 3);
    assert_trace("  barrier compute -> transfer: read after write of a\n"
                 "read a\n" TO_HOST "submit\n");
}

static void test_orders_write_after_read_and_write(void **) {
    make_resources();
    dispatch_copy(buffer_b, buffer_a);
    dispatch_copy(buffer_a, buffer_c);
    assert_trace(COPY "  barrier compute -> compute: write after read of a\n" COPY);
    dispatch_copy(buffer_a, buffer_c);
    assert_trace("  barrier compute -> compute: write after write of a\n" COPY);
    gpu_fill(buffer_c, 0);
    assert_trace("  barrier compute -> transfer: write after read of c\nfill c\n");
}

static void test_omits_barrier_between_independent_commands(void **) {
    make_resources();
    dispatch_copy(buffer_b, buffer_a);
    dispatch_copy(buffer_c, buffer_a);
    read_word(buffer_a, 0);
    assert_trace(COPY COPY "read a\n" TO_HOST "submit\n");
}

static void test_barrier_covers_all_earlier_commands(void **) {
    make_resources();
    dispatch_increment(buffer_a);
    dispatch_increment(buffer_b);
    dispatch_increment(buffer_a);
    dispatch_increment(buffer_b);
    assert_trace(INCREMENT INCREMENT
                 "  barrier compute -> compute: read after write of a\n" INCREMENT INCREMENT);
}

static void test_tracks_barriers_per_stage(void **) {
    make_resources();
    dispatch_increment(buffer_a);
    dispatch_copy(buffer_b, buffer_a);
    take_trace();
    gpu_copy(buffer_c, buffer_a, 4);
    assert_trace("  barrier compute -> transfer: read after write of a\ncopy a to c\n");
}

static void test_orders_dispatch_after_copy(void **) {
    make_resources();
    gpu_write(buffer_a, &(uint32_t){41}, 4);
    gpu_copy(buffer_b, buffer_a, 4);
    assert_trace("write a\n  barrier transfer -> transfer: read after write of a\ncopy a to b\n");
    dispatch_increment(buffer_b);
    assert_trace("  barrier transfer -> compute: read after write of b\n" INCREMENT);
    assert_int_equal(read_word(buffer_b, 0), 42);
}

static void test_orders_indirect_dispatch(void **) {
    make_resources();
    gpu_write(buffer_a, &(VkDispatchIndirectCommand){0, 1, 1}, sizeof(VkDispatchIndirectCommand));
    clear_hazards_and_trace();
    dispatch_increment(buffer_a);
    increment_dispatch_indirect(increment_pipeline, buffer_a, 0,
                                &(increment_args){buffer_b, .count = 1});
    assert_trace(INCREMENT "  barrier compute -> indirect: read after write of a\n"
                           "dispatch increment: workgroups from a\n");
    clear_hazards_and_trace();
    increment_dispatch_indirect(increment_pipeline, buffer_c, 0,
                                &(increment_args){buffer_b, .count = 1});
    take_trace();
    dispatch_increment(buffer_c);
    assert_trace("  barrier indirect -> compute: write after read of c\n" INCREMENT);
    assert_int_equal(read_word(buffer_b, 0), 1);
}

static void test_orders_across_submissions(void **) {
    make_resources();
    dispatch_increment(buffer_a);
    gpu_submit(gpu);
    dispatch_increment(buffer_a);
    assert_trace(INCREMENT
                 "submit\n  barrier compute -> compute: read after write of a\n" INCREMENT);
    assert_int_equal(read_word(buffer_a, 0), 2);
}

static void test_tracks_device_addresses(void **) {
    if (gpu_missing(gpu, &address_shader)) {
        skip();
    }
    gpu_pipeline *pipeline = make_pipeline(&address_shader);
    make_resources();
    address_dispatch(pipeline, (gpu_extent){1},
                     &(address_args){.source = buffer_a, .target = buffer_b});
    address_dispatch(pipeline, (gpu_extent){1},
                     &(address_args){.source = buffer_a, .target = buffer_c});
    assert_trace(ADDRESS ADDRESS);
    address_dispatch(pipeline, (gpu_extent){1},
                     &(address_args){.source = buffer_b, .target = buffer_a});
    assert_trace("  barrier compute -> compute: read after write of b\n" ADDRESS);
    dispatch_increment(buffer_b);
    assert_trace("  barrier compute -> compute: write after read of b\n" INCREMENT);
    assert_int_equal(read_word(buffer_a, 0), 2);
}

static void test_tracks_stored_pointers(void **) {
    if (gpu_missing(gpu, &linked_list_shader)) {
        skip();
    }
    gpu_pipeline *pipeline = make_pipeline(&linked_list_shader);
    make_resources();
    const linked_list_head_block head = {.next = gpu_buffer_address(buffer_c)};
    gpu_write(buffer_a, &head, sizeof head);
    gpu_write(buffer_b, &head, sizeof head);
    clear_hazards_and_trace();
    linked_list_dispatch(pipeline, (gpu_extent){1},
                         &(linked_list_args){.head = buffer_a, .reachable = {buffer_c}});
    linked_list_dispatch(
        pipeline, (gpu_extent){1},
        &(linked_list_args){.head = buffer_b, .reachable[GPU_MAX_REACHABLE - 1] = buffer_c});
    assert_trace(LINKED_LIST "  barrier compute -> compute: read after write of c\n" LINKED_LIST);
    assert_int_equal(
        read_word(buffer_c, offsetof(linked_list_head_block, value) / sizeof(uint32_t)), 2);
}

static void test_orders_image_accesses(void **) {
    gpu_pipeline *pipeline = make_pipeline(&mirror_shader);
    gpu_image *ping = gpu_make_image(gpu, &(gpu_image_desc){1, 1, .name = "ping"});
    gpu_image *pong = gpu_make_image(gpu, &(gpu_image_desc){1, 1, .name = "pong"});
    clear_hazards_and_trace();
    uint32_t texel = 0x01020304;
    gpu_write_image(ping, &texel, sizeof texel);
    take_trace();
    mirror_dispatch(pipeline, (gpu_extent){1}, &(mirror_args){.source = ping, .target = pong});
    assert_trace("  barrier transfer -> compute: read after write of ping\n" MIRROR);
    mirror_dispatch(pipeline, (gpu_extent){1}, &(mirror_args){.source = pong, .target = ping});
    assert_contains(take_trace(), "  barrier compute -> compute: ");

    // A read-back changes the image's layout, so it must wait even for a dispatch that only read.
    clear_hazards_and_trace();
    mirror_dispatch(pipeline, (gpu_extent){1}, &(mirror_args){.source = pong, .target = ping});
    assert_true(gpu_read_image(pong, &texel, sizeof texel));
    assert_trace(MIRROR "  barrier compute -> transfer: write after read of pong\n"
                        "read pong\n"
                        "  barrier transfer -> transfer: pong changes layout\n" TO_HOST
                        "  barrier transfer -> transfer: pong changes layout\n"
                        "submit\n");
    assert_int_equal(texel, 0x01020304);
}

static void test_orders_raw_commands(void **) {
    make_resources();
    dispatch_increment(buffer_a);
    vkCmdCopyBuffer(gpu_begin_raw(gpu), gpu_buffer_handle(buffer_a), gpu_buffer_handle(buffer_b), 1,
                    &(VkBufferCopy){.size = 4});
    gpu_end_raw(gpu);
    dispatch_increment(buffer_b);
    assert_trace(INCREMENT "  barrier all -> all: raw commands begin\n"
                           "  barrier all -> all: raw commands end\n" INCREMENT);
    assert_int_equal(read_word(buffer_b, 0), 2);
}

static void test_manual_mode_omits_only_barriers_between_dispatches(void **) {
    make_resources();
    gpu_set_manual_barriers(gpu, true);
    gpu_fill(buffer_a, 6);
    dispatch_increment(buffer_a);
    assert_trace("fill a\n  barrier transfer -> compute: read after write of a\n" INCREMENT);
    gpu_barrier(gpu);
    dispatch_copy(buffer_b, buffer_a);
    assert_trace("  barrier compute -> compute: gpu_barrier()\n" COPY);
    gpu_set_manual_barriers(gpu, false);
    dispatch_increment(buffer_b);
    assert_trace("  barrier compute -> compute: read after write of b\n" INCREMENT);
    assert_int_equal(read_word(buffer_b, 0), 8);
}

static void test_manual_mode_traces_missing_barrier(void **) {
    make_resources();
    gpu_set_manual_barriers(gpu, true);
    dispatch_increment(buffer_a);
    dispatch_copy(buffer_b, buffer_a);
    assert_trace(INCREMENT "  MISSING barrier compute -> compute: read after write of a\n" COPY);
    reopen_gpu((gpu_desc){});
}

static void test_validation_reports_missing_barrier(void **) {
    reopen_gpu((gpu_desc){.validate = true});
    gpu_set_manual_barriers(gpu, true);
    copy_pipeline = make_pipeline(&copy_shader);
    buffer_b = make_buffer("b", nullptr, 4);
    buffer_c = make_buffer("c", nullptr, 4);
    dispatch_copy(buffer_b, make_buffer("a", nullptr, 4));
    dispatch_copy(buffer_c, buffer_b);
    assert_false(gpu_wait(gpu));
    assert_gpu_error(GPU_FAILED, "READ_AFTER_WRITE");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TRACE_TEST(test_orders_read_after_write),
        TRACE_TEST(test_orders_write_after_read_and_write),
        TRACE_TEST(test_omits_barrier_between_independent_commands),
        TRACE_TEST(test_barrier_covers_all_earlier_commands),
        TRACE_TEST(test_tracks_barriers_per_stage),
        TRACE_TEST(test_orders_dispatch_after_copy),
        TRACE_TEST(test_orders_indirect_dispatch),
        TRACE_TEST(test_orders_across_submissions),
        TRACE_TEST(test_tracks_device_addresses),
        TRACE_TEST(test_tracks_stored_pointers),
        TRACE_TEST(test_orders_image_accesses),
        TRACE_TEST(test_orders_raw_commands),
        TRACE_TEST(test_manual_mode_omits_only_barriers_between_dispatches),
        TRACE_TEST(test_manual_mode_traces_missing_barrier),
        GPU_TEST(test_validation_reports_missing_barrier),
    };
    return RUN_TESTS(tests, argc, argv);
}
