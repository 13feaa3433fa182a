// A shader's interface as text.
#ifndef DESCRIBE_H
#define DESCRIBE_H

#include "reflect.h"

// The workgroup, each binding with the layout of its block, and both kinds of constant.
void describe_interface(const reflection *shader);

// A C header with a struct for each block. Its names start with that of the shader's file. Fails if
// there are too many structs, or two of one name.
bool describe_in_c(const reflection *shader);

#endif
