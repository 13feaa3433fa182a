// Selects a level of detail. Each cluster of a scene is a coarser version of its children. The
// cut is the coarsest set of clusters whose errors are all acceptable at the camera's distance.
struct Visit {
    uint cluster;
};

struct Cluster {
    int x, y;
    uint error;    // the minimum distance at which it is acceptable; 0 for a leaf
    uint children; // 8 * the first child's index + the child count
};

layout(binding = 0) readonly buffer Clusters { Cluster clusters[]; };
layout(binding = 1) uniform Camera { int x, y; } camera;
layout(binding = 2) coherent buffer Cut {
    uint count;
    uint clusters[];
} cut;
