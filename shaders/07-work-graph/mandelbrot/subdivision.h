// The parameters of the subdivision. Valid as C and as GLSL.
#ifndef SUBDIVISION_H
#define SUBDIVISION_H

// Adjacent rectangles of a tile share a border, so side lengths are 129, 65, 33, 17.
#define TILE_SIDE 129
#define SUBDIVISION_DEPTH 3 // the recursion() of divide.glsl

// A pixel holds its iteration count in the low 16 bits, and the ID of the node that drew it above.
#define NODE_ID_SHIFT 16
#define DRAWN_BY_FRAME 0
#define DRAWN_BY_DIVIDE 1
#define DRAWN_BY_FILL 2
#define DRAWN_BY_ITERATE 3

#endif
