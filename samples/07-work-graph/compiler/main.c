// The build tool that work_graph_add() runs.
#include "graph.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void exit_with_error(source_location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%u: error: ", location.path, location.line);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(1);
}

// Writes the shader for `scheduler`, or the C header if `scheduler` is nullptr.
static void write_file(const char *path, const shader_graph *graph, const char *scheduler) {
    FILE *file = fopen(path, "w");
    if (file) {
        fputs("// Generated from the graph's nodes. Do not edit.\n", file);
        scheduler ? write_shader(file, graph, scheduler) : write_header(file, graph);
    }
    if (!file || ferror(file) || fclose(file) != 0) {
        exit_with_error((source_location){path, 1}, "%s", strerror(errno));
    }
}

int main(int argc, char **argv) {
    if (argc < 6) {
        fputs("usage: graph-compiler NAME HEADER LEVELS.comp QUEUE.comp FILE.glsl...\n", stderr);
        return 2;
    }
    static shader_graph graph;
    graph.name = argv[1];
    for (int i = 5; i < argc; i++) {
        parse_file(&graph, argv[i]);
    }
    link_graph(&graph);
    write_file(argv[2], &graph, nullptr);
    write_file(argv[3], &graph, "levels");
    write_file(argv[4], &graph, "queue");
    return 0;
}
