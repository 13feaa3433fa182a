#define _POSIX_C_SOURCE 200809L

#include "gif_writer.h"
#include "png_writer.h"

#include <gif_lib.h>
#include <png.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

constexpr uint32_t FRAME_COUNT = 6; // more than the encoder buffers
constexpr size_t MAX_PIXELS = 1 << 16;
static const char GIF_PATH[] = "test_media.gif", PNG_PATH[] = "test_media.png";

typedef enum frame_content { EMPTY, NOISE, FROZEN_NOISE, MOVING_DOT } frame_content;

static image_color palette[256];
static const image_format formats[] = {
    {1, 1, palette, 2},     {1, 9, palette, 2},
    {9, 1, palette, 3},     {37, 23, palette, 2},
    {256, 256, palette, 2}, {255, 129, palette, 5},
    {64, 64, palette, 16},  {65535, 1, palette, 4},
    {3, 20000, palette, 4}, {256, 256, palette, GIF_MAX_COLORS},
};

static int make_palette(void **) {
    for (int i = 0; i < 256; i++) {
        palette[i] = (image_color){(uint8_t)i, (uint8_t)(255 - i), (uint8_t)(i * 7)};
    }
    return 0;
}

static int remove_files(void **) {
    remove(GIF_PATH);
    remove(PNG_PATH);
    return 0;
}

static size_t get_pixel_count(const image_format *format) {
    return (size_t)format->width * format->height;
}

// Every frame is drawn in the same memory, so a writer that kept the pointer would be caught.
static const uint8_t *draw_frame(const image_format *format, frame_content content,
                                 uint32_t frame) {
    static uint8_t pixels[MAX_PIXELS];
    uint32_t random = content == NOISE ? frame : 0;
    for (size_t i = 0; i < get_pixel_count(format); i++) {
        random = random * 1664525 + 1013904223;
        bool dot = content == MOVING_DOT && i == (size_t)frame * 4111 % get_pixel_count(format);
        bool noisy = content == NOISE || content == FROZEN_NOISE;
        pixels[i] = (uint8_t)(noisy ? (random >> 16) % format->color_count : dot);
    }
    return pixels;
}

static void write_gif(const image_format *format, frame_content content) {
    FILE *file = fopen(GIF_PATH, "wb");
    gif_writer *gif = gif_writer_open(file, format);
    assert_non_null(gif);
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        assert_true(gif_writer_add(gif, draw_frame(format, content, frame), 2 + frame));
    }
    assert_true(gif_writer_close(gif));
    assert_int_equal(fclose(file), 0);
}

// Draws one stored rectangle over the previous frames, as a viewer does, and returns its delay.
static int composite_frame(GifFileType *gif, int index, uint8_t *canvas) {
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(gif, index, &control), GIF_OK);
    assert_int_equal(control.DisposalMode, DISPOSE_DO_NOT);
    assert_int_equal(control.TransparentColor, NO_TRANSPARENT_COLOR);
    const GifImageDesc *box = &gif->SavedImages[index].ImageDesc;
    const GifByteType *pixel = gif->SavedImages[index].RasterBits;
    for (int y = box->Top; y < box->Top + box->Height; y++) {
        for (int x = box->Left; x < box->Left + box->Width; x++) {
            canvas[y * gif->SWidth + x] = *pixel++;
        }
    }
    return control.DelayTime;
}

static void check_gif(const image_format *format, frame_content content) {
    GifFileType *gif = DGifOpenFileName(GIF_PATH, nullptr);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->SWidth, format->width);
    assert_int_equal(gif->SHeight, format->height);
    assert_memory_equal(gif->SColorMap->Colors, palette, format->color_count * sizeof *palette);

    const ExtensionBlock *loop_extension = gif->SavedImages[0].ExtensionBlocks;
    assert_memory_equal(loop_extension[0].Bytes, "NETSCAPE2.0", 11);
    assert_memory_equal(loop_extension[1].Bytes, "\1\0\0", 3); // a loop count of 0 is infinite

    static uint8_t canvas[MAX_PIXELS];
    memset(canvas, 0xFF, sizeof canvas);
    assert_int_equal(gif->ImageCount, FRAME_COUNT);
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        assert_int_equal(composite_frame(gif, (int)frame, canvas), 2 + frame);
        assert_memory_equal(canvas, draw_frame(format, content, frame), get_pixel_count(format));
    }
    if (content == EMPTY || content == FROZEN_NOISE) { // only changes are stored
        const GifImageDesc *last = &gif->SavedImages[FRAME_COUNT - 1].ImageDesc;
        assert_int_equal(last->Width * last->Height, 1);
    }
    DGifCloseFile(gif, nullptr);
}

static void test_gif_preserves_pixels(void **) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        for (frame_content content = EMPTY; content <= MOVING_DOT; content++) {
            write_gif(&formats[i], content);
            check_gif(&formats[i], content);
        }
    }
}

static void write_and_check_png(const image_format *format) {
    const uint8_t *pixels = draw_frame(format, NOISE, 1);
    FILE *file = fopen(PNG_PATH, "wb");
    assert_true(png_writer_write(file, format, pixels));
    assert_int_equal(fclose(file), 0);

    static image_color decoded[MAX_PIXELS];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, PNG_PATH));
    assert_int_equal(image.width, format->width);
    assert_int_equal(image.height, format->height);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, nullptr, decoded, 0, nullptr));
    for (size_t i = 0; i < get_pixel_count(format); i++) {
        assert_memory_equal(&decoded[i], &palette[pixels[i]], sizeof *palette);
    }
}

static void test_png_preserves_pixels(void **) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        write_and_check_png(&formats[i]);
    }
    write_and_check_png(&(image_format){100, 100, palette, 256});
}

static void test_rejects_invalid_formats(void **) {
    const uint8_t *pixels = draw_frame(&formats[0], EMPTY, 0);
    FILE *file = fopen(GIF_PATH, "wb");
    assert_null(gif_writer_open(file, &(image_format){0, 1, palette, 2}));
    assert_null(gif_writer_open(file, &(image_format){1, 65536, palette, 2}));
    assert_null(gif_writer_open(file, &(image_format){65535, 65535, palette, 2}));
    assert_null(gif_writer_open(file, &(image_format){1, 1, palette, GIF_MAX_COLORS + 1}));
    assert_false(gif_writer_close(gif_writer_open(file, &formats[0]))); // no frames
    assert_false(gif_writer_close(nullptr));
    assert_false(png_writer_write(file, &(image_format){0, 1, palette, 2}, pixels));
    assert_false(png_writer_write(file, &(image_format){1, 0, palette, 2}, pixels));
    assert_false(png_writer_write(file, &(image_format){1000001, 1, palette, 2}, pixels));
    fclose(file);
}

static void test_reports_write_error(void **) {
    const image_format format = {256, 256, palette, 16};
    char storage[1000];
    FILE *file = fmemopen(storage, sizeof storage, "wb");
    gif_writer *gif = gif_writer_open(file, &format);
    assert_non_null(gif);
    for (uint32_t frame = 0; frame < FRAME_COUNT; frame++) {
        gif_writer_add(gif, draw_frame(&format, NOISE, frame), 2);
    }
    assert_false(gif_writer_close(gif));
    assert_false(png_writer_write(file, &format, draw_frame(&format, NOISE, 0)));
    fclose(file);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_gif_preserves_pixels),
        cmocka_unit_test(test_png_preserves_pixels),
        cmocka_unit_test(test_rejects_invalid_formats),
        cmocka_unit_test(test_reports_write_error),
    };
    return cmocka_run_group_tests(tests, make_palette, remove_files);
}
