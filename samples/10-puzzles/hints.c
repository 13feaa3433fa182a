// Spoilers, in the puzzles' order. `10-puzzles N --hint` prints one of them.
#include "puzzles.h"

const char *const hints[PUZZLE_COUNT] = {
    "One assignment, just as in C, with i as the index on both sides.",
    "With a count of 70, 128 invocations run. What should the last 58 do?",
    "Pixel (x, y) is at y * width + x. Compare x with the width and y with the height separately.",
    "Start at your own index, and step by the number of invocations: a grid-stride loop.",
    "What is 0 - 1 in a uint?",
    "Store your value in the block, call barrier(), and then read all 64. Invocations past the\n"
    "end must reach the barrier too, and can store the largest uint.",
    "Which invocation writes block[local - 1], and what orders that write before your read?",
    "Declare a shared tile of 64 + 6 values, and fill it with a strided loop as in 04-stride.",
    "barrier() waits for the whole workgroup. Which invocations never reach it?",
    "In the first step, 64 invocations each add one value of the upper half to the lower half.\n"
    "In the next, 32 do. All 128 must reach the barrier between steps.",
    "Two invocations read 7, and add 1 and 2. What does each write? Look up atomicAdd().",
    "Three phases, separated by barriers: clear 16 shared bins, count into them, and add them\n"
    "to results. Atomics do not replace the barriers.",
    "Read the tile's rows into a shared array, and call barrier(). Then write the result's rows:\n"
    "each is a column of that array. In the result, the x and y of the tile's corner are swapped.",
    "Which banks hold tile[0][0], tile[1][0] and tile[2][0]? And if the rows were longer?",
    "Call subgroupAdd() outside any `if`, with zero for an invocation that has no value.\n"
    "Subgroup sizes differ, so let subgroupElect() choose the invocation that adds the sum.",
    "atomicAdd() returns the value from before the addition.",
    "The elected invocation adds the ballot's bit count to results[0], and broadcasts the old\n"
    "value. Your offset is that plus the number of kept values in lower invocations.",
    "Add the sum at distance 1 to your left, then at distance 2, then 4. In each step, all\n"
    "invocations must read before any writes.",
    "Scan a 1 for each odd value and a 0 for the others. What is an odd value's prefix sum?",
    "Step along the depth eight at a time. Each invocation loads one value of each matrix into a\n"
    "shared tile of 8 by 8, or zero if it is out of bounds. Each step needs two barriers.",
};
