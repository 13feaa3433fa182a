// Constants shared by the graph compiler, the runtime and its shaders. Valid as C and as GLSL.
#ifndef GRAPH_LIMITS_H
#define GRAPH_LIMITS_H

#define GRAPH_WORKGROUP_SIZE 128 // of every node, because all nodes may share one shader
#define GRAPH_MAX_NODES 32
#define GRAPH_MAX_RECURSION 511
#define GRAPH_MAX_GRID 262143
#define GRAPH_MAX_RECORD_WORDS 8
#define GRAPH_MAX_SLOTS 33000000 // summed over all nodes
#define GRAPH_FIXED_GRID 255     // a grid_size_word that means: the record holds no grid size

// The runtime's two buffers. Lower bindings belong to the nodes.
#define GRAPH_STATE_BINDING 16
#define GRAPH_WORDS_BINDING 17

// The declarations that a node can violate at run time.
#define GRAPH_FAULT_TOO_MANY_RECORDS 1
#define GRAPH_FAULT_RECURSION_LIMIT 2
#define GRAPH_FAULT_GRID_TOO_LARGE 3
#define GRAPH_FAULT_INVALID_NODE_INDEX 4

#endif
