// The example in docs/scan.md.
#include "scan.h"

int main(void) {
    const float input[] = {0.5f, 1, 2};
    const uint32_t count = 3;
    float output[3] = {0};
    gpu_context *gpu = gpu_open(NULL);
    gpu_buffer *values = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof input, input});
    gpu_buffer *results = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof output});

    scan *sums = scan_make(gpu, &(scan_desc){.capacity = count, .op = OP_ADD | TYPE_F32});
    scan_record(sums, values, results, count); // as often as you like, with any count up to that
    gpu_read(results, output, count * sizeof(float));
    scan_free(sums);

    printf("%g %g %g\n", output[0], output[1], output[2]);
    return gpu_close(gpu) ? 0 : 1;
}
