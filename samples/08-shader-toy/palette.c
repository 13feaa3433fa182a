// The palette comes from k-means on a random sample of the pixels. Ordered dithering, unlike error
// diffusion, gives a pixel that does not change the same index in every frame.
#include "palette.h"

#include "sample.h"

constexpr int SAMPLE_COUNT = 8192;
constexpr int ITERATION_COUNT = 12;
constexpr int LEVEL_WIDTH = 256 / PALETTE_LEVELS;

static int get_squared_distance(image_color left, image_color right) {
    const int red = left.red - right.red, green = left.green - right.green,
              blue = left.blue - right.blue;
    return red * red + green * green + blue * blue;
}

// Searches the first `count` colours.
static uint8_t find_nearest(const palette *self, int count, image_color color) {
    int best = 0;
    int min_distance = get_squared_distance(self->colors[0], color);
    for (int i = 1; i < count; i++) {
        const int distance = get_squared_distance(self->colors[i], color);
        best = distance < min_distance ? i : best;
        min_distance = distance < min_distance ? distance : min_distance;
    }
    return (uint8_t)best;
}

// Farthest-point initialization: each centroid is the sample farthest from the earlier centroids.
static void initialize_centroids(palette *self, const image_color *samples) {
    self->colors[0] = samples[0];
    for (int count = 1; count < GIF_MAX_COLORS; count++) {
        int max_distance = -1;
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            const image_color nearest = self->colors[find_nearest(self, count, samples[i])];
            if (get_squared_distance(nearest, samples[i]) > max_distance) {
                max_distance = get_squared_distance(nearest, samples[i]);
                self->colors[count] = samples[i];
            }
        }
    }
}

// One iteration of Lloyd's algorithm: moves each centroid to the mean of its cluster.
static void update_centroids(palette *self, const image_color *samples) {
    struct {
        int red, green, blue, count;
    } sums[GIF_MAX_COLORS] = {};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const uint8_t cluster = find_nearest(self, GIF_MAX_COLORS, samples[i]);
        sums[cluster].red += samples[i].red;
        sums[cluster].green += samples[i].green;
        sums[cluster].blue += samples[i].blue;
        sums[cluster].count++;
    }
    for (int cluster = 0; cluster < GIF_MAX_COLORS; cluster++) {
        const int count = sums[cluster].count;
        if (count > 0) {
            self->colors[cluster] = (image_color){(uint8_t)(sums[cluster].red / count),
                                                  (uint8_t)(sums[cluster].green / count),
                                                  (uint8_t)(sums[cluster].blue / count)};
        }
    }
}

void palette_fit(palette *self, const image_rgba *pixels, size_t count) {
    image_color samples[SAMPLE_COUNT];
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        const image_rgba pixel = pixels[sample_get_random(0, i) % count];
        samples[i] = (image_color){pixel.red, pixel.green, pixel.blue};
    }
    initialize_centroids(self, samples);
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        update_centroids(self, samples);
    }
    for (int red = LEVEL_WIDTH / 2; red < 256; red += LEVEL_WIDTH) {
        for (int green = LEVEL_WIDTH / 2; green < 256; green += LEVEL_WIDTH) {
            for (int blue = LEVEL_WIDTH / 2; blue < 256; blue += LEVEL_WIDTH) {
                const image_color color = {(uint8_t)red, (uint8_t)green, (uint8_t)blue};
                self->nearest[red / LEVEL_WIDTH][green / LEVEL_WIDTH][blue / LEVEL_WIDTH] =
                    find_nearest(self, GIF_MAX_COLORS, color);
            }
        }
    }
}

static int get_level(int value) {
    return (value < 0 ? 0 : value > 255 ? 255 : value) / LEVEL_WIDTH;
}

void palette_apply(const palette *self, const image_rgba *pixels, uint32_t width, uint32_t height,
                   uint8_t *indices) {
    static const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++, pixels++) {
            const int dither = bayer[y % 4][x % 4] - 8;
            *indices++ =
                self->nearest[get_level(pixels->red + dither)][get_level(pixels->green + dither)]
                             [get_level(pixels->blue + dither)];
        }
    }
}
