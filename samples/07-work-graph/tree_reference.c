#include "tree.h"

#include "sample.h"

#include <stdlib.h>

constexpr uint32_t MAX_CHILDREN = 4;
constexpr uint32_t ERROR_STEP = 1 << 14;
constexpr int32_t SCENE_RADIUS = 1 << 14;

// Distributes `remaining_count` children among the clusters in [first, end). Some get two to four
// and the others none, so most branches are short and a few reach the full depth.
static void generate_level(tree_cluster *clusters, uint32_t first, uint32_t end,
                           uint32_t remaining_count, int32_t max_offset, uint64_t seed) {
    uint32_t child = end;
    for (uint32_t parent = first; parent < end; parent++) {
        const uint64_t random_bits = sample_get_random(seed, parent);
        const uint32_t remaining_parents = end - parent - 1;
        uint32_t count = random_bits % (3 * remaining_parents + 3) < remaining_count
                             ? 2 + (uint32_t)(random_bits >> 32) % 3
                             : 0;
        if (remaining_count > count + MAX_CHILDREN * remaining_parents) {
            count = MAX_CHILDREN;
        }
        count = count < remaining_count ? count : remaining_count;
        remaining_count -= count;
        clusters[parent].children = 8 * child + count;
        for (; count > 0; count--, child++) {
            const uint64_t offset = sample_get_random(~seed, child);
            const uint32_t span = 2 * (uint32_t)max_offset + 1;
            clusters[child] = (tree_cluster){
                .x = clusters[parent].x - max_offset + (int32_t)(offset % span),
                .y = clusters[parent].y - max_offset + (int32_t)((offset >> 32) % span),
            };
        }
    }
}

// A cluster simplifies its children, so its error exceeds the largest of theirs.
static void accumulate_errors(tree_cluster *clusters, uint32_t count, uint64_t seed) {
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t step =
            ERROR_STEP / 2 + (uint32_t)(sample_get_random(seed + 1, i) % ERROR_STEP);
        for (uint32_t child = 0; child < clusters[i].children % 8; child++) {
            const uint32_t error = clusters[clusters[i].children / 8 + child].error + step;
            clusters[i].error = error > clusters[i].error ? error : clusters[i].error;
        }
    }
}

uint32_t generate_tree(tree_cluster *clusters, uint32_t count, uint32_t depth, uint64_t seed) {
    clusters[0] = (tree_cluster){};
    uint32_t level_count = 1;
    for (uint32_t first = 0, end = 1; end < count; level_count++) {
        const uint32_t mean_width =
            gpu_divide_up(count - end, depth > level_count ? depth - level_count : 1);
        const uint32_t max_width = MAX_CHILDREN * (end - first);
        const uint32_t width = mean_width < max_width ? mean_width : max_width;
        generate_level(clusters, first, end, width,
                       level_count < 16 ? SCENE_RADIUS >> level_count : 0, seed);
        first = end;
        end += width;
    }
    accumulate_errors(clusters, count, seed);
    return level_count;
}

// Breadth-first search. The cut overwrites the visited prefix of the search queue.
void compute_cut_on_cpu(const tree_cluster *clusters, tree_camera_block camera, tree_cut *result) {
    uint32_t *queue = result->clusters;
    *result = (tree_cut){.clusters = queue};
    queue[0] = 0;
    for (uint32_t end = 1; result->visited_count < end; result->level_count++) {
        for (const uint32_t level_end = end; result->visited_count < level_end;
             result->visited_count++) {
            const tree_cluster *cluster = &clusters[queue[result->visited_count]];
            if ((uint32_t)(abs(cluster->x - camera.x) + abs(cluster->y - camera.y)) >=
                cluster->error) {
                queue[result->count++] = queue[result->visited_count];
                continue;
            }
            for (uint32_t child = 0; child < cluster->children % 8; child++) {
                queue[end++] = cluster->children / 8 + child;
            }
        }
    }
}
