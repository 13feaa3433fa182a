// The environment variables by which the launchers configure the layer.
#ifndef LAUNCHER_H
#define LAUNCHER_H

#define TOOL_VARIABLE "VKLADDER_TOOL"     // "sanitize" or "profile"
#define EVENTS_VARIABLE "VKLADDER_EVENTS" // a file to which the layer appends launcher_event bytes

typedef enum launcher_event : char {
    EVENT_DISPATCH = 'D', // the first of a process
    EVENT_FINDING = 'F',
    EVENT_NOT_CHECKED = 'N',
} launcher_event;

#endif
