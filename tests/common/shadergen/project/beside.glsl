#include "width.glsl"
layout(local_size_x = WIDTH) in;
