// Images and samplers.
#include "fixture.h"

#include "lookup.comp.h"
#include "mirror.comp.h"

static void check_round_trip(uint32_t width, uint32_t height, VkFormat format, size_t texel_size) {
    const size_t size = texel_size * width * height;
    uint8_t *written = test_calloc(size, 1);
    uint8_t *read = test_malloc(size);
    gpu_image *image = gpu_make_image(gpu, &(gpu_image_desc){width, height, format});
    for (int round = 0; round < 2; round++) { // the first round reads a new image's zeros
        assert_true(gpu_read_image(image, read, size));
        assert_true(memcmp(read, written, size) == 0);
        fill_random_bytes(written, size);
        gpu_write_image(image, written, size);
    }
    gpu_free_image(image);
    test_free(written);
    test_free(read);
}

static void check_format(VkFormat format, size_t texel_size) {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu_get_info(gpu)->physical_device, format, &properties);
    if (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) {
        make_buffer("odd", "abc", 3); // the next staging offset must still be aligned
        check_round_trip(7, 5, format, texel_size);
    }
}

static void test_round_trips_every_format(void **) {
    const struct {
        VkFormat format;
        size_t texel_size;
    } cases[] = {{VK_FORMAT_R8_UNORM, 1},           {VK_FORMAT_R8_UINT, 1},
                 {VK_FORMAT_R8G8_UNORM, 2},         {VK_FORMAT_R8G8B8A8_UNORM, 4},
                 {VK_FORMAT_R8G8B8A8_UINT, 4},      {VK_FORMAT_R16_UINT, 2},
                 {VK_FORMAT_R16_SFLOAT, 2},         {VK_FORMAT_R16G16B16A16_SFLOAT, 8},
                 {VK_FORMAT_R32_UINT, 4},           {VK_FORMAT_R32_SINT, 4},
                 {VK_FORMAT_R32_SFLOAT, 4},         {VK_FORMAT_R32G32_SFLOAT, 8},
                 {VK_FORMAT_R32G32B32A32_UINT, 16}, {VK_FORMAT_R32G32B32A32_SFLOAT, 16}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_format(cases[i].format, cases[i].texel_size);
    }
}

static void test_round_trips_every_size(void **) {
    check_round_trip(1, 1, VK_FORMAT_R32_UINT, 4);
    check_round_trip(1024, 1024, VK_FORMAT_R32_UINT, 4);
    check_round_trip(1024, 1025, VK_FORMAT_R32_UINT, 4);
    check_round_trip(1001, 1103, VK_FORMAT_R32G32B32A32_UINT, 16);
    check_round_trip(get_device_limits()->maxImageDimension2D, 3, VK_FORMAT_R32_UINT, 4);
}

static void test_shaders_load_and_store_texels(void **) {
    const uint32_t texels[2][3] = {{1, 2, 3}, {4, 5, 0xFFFFFFFF}};
    const uint32_t mirrored[2][3] = {{3, 2, 1}, {0xFFFFFFFF, 5, 4}};
    const mirror_args args = {.source =
                                  gpu_make_image(gpu, &(gpu_image_desc){3, 2, .data = texels}),
                              .target = gpu_make_image(gpu, &(gpu_image_desc){3, 2})};
    mirror_dispatch(make_pipeline(&mirror_shader), (gpu_extent){3, 2}, &args);
    uint32_t read[2][3];
    assert_true(gpu_read_image(args.target, read, sizeof read));
    assert_memory_equal(read, mirrored, sizeof read);
}

static void test_samplers_filter_and_wrap(void **) {
    const VkSamplerAddressMode edge = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerAddressMode border = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    const struct {
        gpu_sampler_desc sampler;
        float x, y, red;
    } cases[] = {
        {{}, 0.45f, 0.25f, 0.2f},
        {{}, 1.25f, -0.25f, 0.6f},
        {{.filter = VK_FILTER_LINEAR}, 0.5f, 0.25f, 0.3f},
        {{.address_mode = edge}, 1.25f, -0.25f, 0.4f},
        {{.address_mode = border}, 0.25f, 1.25f, 0},
        {{.address_mode = border, .border = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE}, -0.25f, 0.25f, 1},
    };
    const uint8_t texels[4][4] = {{51}, {102}, {153}, {204}};
    gpu_image *image = gpu_make_image(gpu, &(gpu_image_desc){2, 2, .data = texels});
    gpu_pipeline *pipeline = make_pipeline(&lookup_shader);
    lookup_reds_block read;
    gpu_buffer *reds = make_buffer("reds", nullptr, sizeof read);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_sampler *sampler = gpu_make_sampler(gpu, &cases[i].sampler);
        lookup_dispatch(pipeline, (gpu_extent){1},
                        &(lookup_args){.combined = {image, sampler},
                                       .image = image,
                                       .separate_sampler = sampler,
                                       .reds = reds,
                                       .position = {cases[i].x, cases[i].y}});
        gpu_free_sampler(sampler);
        assert_true(gpu_read(reds, &read, sizeof read));
        assert_float_equal(read.reds[0], cases[i].red, 0.01f);
        assert_float_equal(read.reds[1], cases[i].red, 0.01f);
    }
}

static void test_rejects_invalid_image_desc(void **) {
    assert_null(gpu_make_image(gpu, &(gpu_image_desc){0, 4, .name = "flat"}));
    assert_gpu_error(GPU_UNSUPPORTED, "flat is 0x4");
    assert_null(gpu_make_image(gpu, &(gpu_image_desc){4, 4, VK_FORMAT_D32_SFLOAT}));
    assert_gpu_error(GPU_UNSUPPORTED, "VkFormat 126 cannot serve as a storage image");
}

static void strict_rejects_oversized_image(void **) {
    reopen_strict_gpu("maxImageDimension2D=4096");
    assert_null(gpu_make_image(gpu, &(gpu_image_desc){1, 4097}));
    assert_gpu_error(GPU_UNSUPPORTED, "image1 is 1x4097, and the device allows 1 to 4096 per side");
}

static void test_rejects_wrong_transfer_size(void **) {
    const gpu_image_desc desc = {3, 2, .name = "tiny"};
    uint8_t bytes[25] = {};
    gpu_write_image(gpu_make_image(gpu, &desc), bytes, 25);
    assert_gpu_error(GPU_FAILED, "gpu_write_image: tiny has 2 rows of 12 bytes, not 25 bytes");
    assert_false(gpu_read_image(gpu_make_image(gpu, &desc), bytes, 23));
    assert_gpu_error(GPU_FAILED, "gpu_read_image: tiny has 2 rows of 12 bytes, not 23 bytes");
}

static void test_rejects_invalid_image_arguments(void **) {
    const mirror_args formats = {
        .source = gpu_make_image(gpu, &(gpu_image_desc){1, 1}),
        .target = gpu_make_image(gpu, &(gpu_image_desc){1, 1, VK_FORMAT_R32_UINT})};
    mirror_dispatch(make_pipeline(&mirror_shader), (gpu_extent){1}, &formats);
    assert_gpu_error(GPU_FAILED, ".target has VkFormat 98, and the shader declares 37");

    gpu_image *image = gpu_make_image(gpu, &(gpu_image_desc){1, 1});
    const lookup_args no_sampler = {.combined.image = image,
                                    .image = image,
                                    .separate_sampler =
                                        gpu_make_sampler(gpu, &(gpu_sampler_desc){}),
                                    .reds = make_buffer("reds", nullptr, 8)};
    lookup_dispatch(make_pipeline(&lookup_shader), (gpu_extent){1}, &no_sampler);
    assert_gpu_error(GPU_FAILED, ".combined must be set");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_round_trips_every_format),
        GPU_TEST(test_round_trips_every_size),
        GPU_TEST(test_shaders_load_and_store_texels),
        GPU_TEST(test_samplers_filter_and_wrap),
        GPU_TEST(test_rejects_invalid_image_desc),
        GPU_TEST(strict_rejects_oversized_image),
        GPU_TEST(test_rejects_wrong_transfer_size),
        GPU_TEST(test_rejects_invalid_image_arguments),
    };
    return RUN_TESTS(tests, argc, argv);
}
