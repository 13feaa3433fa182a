// The minimal Life, on gpu.h alone: a glider on a small torus, checked by its final position.
#include "conway.comp.h"
#include "gpu.h"

constexpr int WIDTH = 16;
constexpr int HEIGHT = 8;
constexpr int GENERATION_COUNT = 12;

// A glider repeats its shape every four generations, one cell to the right and one down.
static const uint8_t glider[HEIGHT][WIDTH] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
constexpr int DISTANCE = GENERATION_COUNT / 4;

int main() {
    gpu_context *gpu = gpu_open(nullptr);
    gpu_image *current =
        gpu_make_image(gpu, &(gpu_image_desc){WIDTH, HEIGHT, VK_FORMAT_R8_UINT, glider, "ping"});
    gpu_image *next =
        gpu_make_image(gpu, &(gpu_image_desc){WIDTH, HEIGHT, VK_FORMAT_R8_UINT, nullptr, "pong"});
    gpu_pipeline *step = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &conway_shader});

    // The helper normally inserts the barriers. This program inserts its own, to show where.
    gpu_set_manual_barriers(gpu, true);
    for (int generation = 0; generation < GENERATION_COUNT; generation++) {
        const conway_args args = {.current_image = current, .next_image = next};
        conway_dispatch(step, (gpu_extent){WIDTH, HEIGHT}, &args);

        // The GPU may start a dispatch while the one before it still runs. The next one reads the
        // image that this one writes, and overwrites the one that it reads, so it has to wait.
        gpu_barrier(gpu);

        current = args.next_image;
        next = args.current_image;
    }

    uint8_t cells[HEIGHT][WIDTH] = {};
    gpu_read_image(current, cells, sizeof cells);
    if (!gpu_close(gpu)) {
        return 1;
    }

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int start_x = (x + WIDTH - DISTANCE % WIDTH) % WIDTH;
            const int start_y = (y + HEIGHT - DISTANCE % HEIGHT) % HEIGHT;
            const int expected = glider[start_y][start_x];
            if (cells[y][x] != expected) {
                printf("\nwrong result at index %d: expected %d, got %d\n", y * WIDTH + x, expected,
                       cells[y][x]);
                return 1;
            }
            printf("%c%c", cells[y][x] ? '#' : '.', x + 1 < WIDTH ? ' ' : '\n');
        }
    }
    return 0;
}
