// A scene as a tree of clusters, and its level-of-detail cut on the CPU.
#ifndef TREE_H
#define TREE_H

#include "tree.comp.h"

// Generates `count` clusters in breadth-first order, and returns the number of levels. That is
// `depth` if `count` allows it, with at most four children per cluster.
uint32_t generate_tree(tree_cluster *clusters, uint32_t count, uint32_t depth, uint64_t seed);

typedef struct tree_cut {
    uint32_t *clusters; // in ascending order; needs capacity for the whole tree
    uint32_t count;
    uint32_t visited_count, level_count; // of the traversal
} tree_cut;

// Set result->clusters before the call.
void compute_cut_on_cpu(const tree_cluster *clusters, tree_camera_block camera, tree_cut *result);

#endif
