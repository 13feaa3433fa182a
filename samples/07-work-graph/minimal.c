// The simplest indirect dispatch, on gpu.h alone: one dispatch selects the multiples of 3, and a
// second squares them. The first writes the second's workgroup count, which the host never reads.
#include "filter.comp.h"
#include "gpu.h"
#include "square.comp.h"

constexpr uint32_t VALUE_COUNT = 1000;

int main() {
    uint32_t values[VALUE_COUNT];
    for (uint32_t i = 0; i < VALUE_COUNT; i++) {
        values[i] = i + 1;
    }
    struct {
        uint32_t count;
        uint32_t values[VALUE_COUNT];
    } list = {};
    const VkDispatchIndirectCommand command = {.x = 0, .y = 1, .z = 1};

    gpu_context *gpu = gpu_open(nullptr);
    gpu_buffer *values_buffer =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){.data = values, .size = sizeof values});
    gpu_buffer *list_buffer = gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof list});
    gpu_buffer *indirect_buffer =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){.data = &command, .size = sizeof command});
    gpu_pipeline *filter = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &filter_shader});
    gpu_pipeline *square = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &square_shader});

    filter_dispatch(
        filter, (gpu_extent){VALUE_COUNT},
        &(filter_args){.values = values_buffer, .list = list_buffer, .command = indirect_buffer});

    // vkCmdDispatchIndirect() reads the workgroup counts at offset 0 of the buffer when it
    // executes. The helper inserts the barrier between the first shader's write and that read.
    square_dispatch_indirect(square, indirect_buffer, 0, &(square_args){.list = list_buffer});

    gpu_read(list_buffer, &list, sizeof list);
    if (!gpu_close(gpu)) {
        return 1;
    }

    // The list's order is unspecified, so compare its length and its sum with the CPU's.
    uint32_t expected_count = 0, expected_sum = 0, sum = 0;
    for (uint32_t i = 0; i < VALUE_COUNT; i++) {
        if (values[i] % 3 == 0) {
            expected_count++;
            expected_sum += values[i] * values[i];
        }
        sum += list.values[i];
    }
    if (list.count != expected_count || sum != expected_sum) {
        printf("wrong result: expected %u squares with sum %u, got %u with sum %u\n",
               expected_count, expected_sum, list.count, sum);
        return 1;
    }
    printf("%u multiples of 3, and the sum of their squares is %u\n", list.count, sum);
    return 0;
}
