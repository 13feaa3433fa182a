// The simplest histogram, on gpu.h alone: counts the characters of a sentence, and checks the
// counts.
#include "gpu.h"
#include "minimal.comp.h"

static const char text[] = "many invocations count at once, and atomics keep them from colliding";

int main() {
    // GLSL has no 8-bit type without an extension, so each character gets a 32-bit word.
    constexpr uint32_t CHARACTER_COUNT = sizeof text - 1;
    constexpr uint32_t BIN_COUNT = 256;
    uint32_t characters[CHARACTER_COUNT];
    for (uint32_t i = 0; i < CHARACTER_COUNT; i++) {
        characters[i] = (uint8_t)text[i];
    }
    uint32_t counts[BIN_COUNT] = {};

    // A buffer that is made without data starts as zeros, as the counts must.
    gpu_context *gpu = gpu_open(nullptr);
    const minimal_args args = {
        .characters =
            gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof characters, .data = characters}),
        .counts = gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof counts}),
        .character_count = CHARACTER_COUNT,
    };
    gpu_pipeline *pipeline =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &minimal_shader});

    // One invocation per character.
    minimal_dispatch(pipeline, (gpu_extent){CHARACTER_COUNT}, &args);
    gpu_read(args.counts, counts, sizeof counts);
    if (!gpu_close(gpu)) {
        return 1;
    }

    // The same histogram on the CPU.
    uint32_t expected[BIN_COUNT] = {};
    for (uint32_t i = 0; i < CHARACTER_COUNT; i++) {
        expected[characters[i]] += 1;
    }
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++) {
        if (counts[bin] != expected[bin]) {
            printf("wrong result at index %u: expected %u, got %u\n", bin, expected[bin],
                   counts[bin]);
            return 1;
        }
    }

    printf("\"%s\"\n", text);
    for (int letter = 'a'; letter <= 'z'; letter++) {
        if (counts[letter] > 0) {
            printf("%c %2u %.*s\n", letter, counts[letter], (int)counts[letter],
                   "################");
        }
    }
    return 0;
}
