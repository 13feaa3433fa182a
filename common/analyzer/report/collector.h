// vkladder-profile's part of the launcher: it receives the layer's messages, and writes the
// reports. Each function prints the cause of a failure, and returns false.
#ifndef COLLECTOR_H
#define COLLECTOR_H

// Call this before the program starts. Either path may be nullptr.
[[nodiscard]] bool start_collector(const char *json_path, const char *html_path);

// Call this after the program has ended. The files are replaced together, or not at all.
[[nodiscard]] bool finish_collector(bool has_unprofiled_parts);

#endif
