// The example in docs/sorting.md.
#include "radix_sort.h"

int main(void) {
    const float distances[] = {1.5f, -2, -0.5f};
    const uint32_t count = 3;
    uint32_t order[] = {0, 1, 2};
    gpu_context *gpu = gpu_open(NULL);
    gpu_buffer *depths = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof distances, distances});
    gpu_buffer *ids = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof order, order});

    const radix_sort_desc desc = {.capacity = count, .type = TYPE_F32, .pairs = true};
    const radix_sort_args in_place = {
        .keys = depths, .sorted_keys = depths, .values = ids, .sorted_values = ids, .count = count};
    radix_sort *sort = radix_sort_make(gpu, &desc);
    radix_sort_record(sort, &in_place);
    gpu_read(ids, order, count * sizeof(uint32_t));
    radix_sort_free(sort);

    printf("%u %u %u\n", order[0], order[1], order[2]);
    return gpu_close(gpu) ? 0 : 1;
}
