// The cause of a failure, as a message for the user.
#ifndef ERROR_MESSAGE_H
#define ERROR_MESSAGE_H

typedef struct error_message {
    char text[512];
} error_message;

// Formats the message and returns false, so that a caller can `return error_message_set(...)`.
[[gnu::format(printf, 2, 3)]] bool error_message_set(error_message *error, const char *format, ...);

#endif
