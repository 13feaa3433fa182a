// The layout of the palette, for both C and GLSL. Index 0 is the background.
#ifndef PALETTE_H
#define PALETTE_H

#define FADE_COLOR_COUNT 7 // from index 1: cells that have died, from least to most recent
#define LIVE_COLOR_COUNT 8 // after those: pixels with live cells, from sparse to full
#define PALETTE_COLOR_COUNT (1 + FADE_COLOR_COUNT + LIVE_COLOR_COUNT)

#endif
