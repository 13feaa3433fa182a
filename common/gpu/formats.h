// The image formats that the helper knows: Vulkan's name, SPIR-V's name, and the bytes in a texel.
#ifndef GPU_FORMATS_H
#define GPU_FORMATS_H

#define GPU_FORMATS(X)                 \
    X(R8_UNORM, R8, 1)                 \
    X(R8_UINT, R8ui, 1)                \
    X(R8G8_UNORM, Rg8, 2)              \
    X(R8G8B8A8_UNORM, Rgba8, 4)        \
    X(R8G8B8A8_UINT, Rgba8ui, 4)       \
    X(R16_UINT, R16ui, 2)              \
    X(R16_SFLOAT, R16f, 2)             \
    X(R16G16B16A16_SFLOAT, Rgba16f, 8) \
    X(R32_UINT, R32ui, 4)              \
    X(R32_SINT, R32i, 4)               \
    X(R32_SFLOAT, R32f, 4)             \
    X(R32G32_SFLOAT, Rg32f, 8)         \
    X(R32G32B32A32_UINT, Rgba32ui, 16) \
    X(R32G32B32A32_SFLOAT, Rgba32f, 16)

#endif
