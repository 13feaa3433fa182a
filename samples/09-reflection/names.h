// Resolves the names on the command line.
#ifndef NAMES_H
#define NAMES_H

#include "job.h"

// The specialization constant with this name, or nullptr.
const reflect_constant *find_constant(const shader_job *job, const char *name);

// Resolves a name such as "gravity", "world.gravity" or "balls[2].position". `owner` receives the
// block member that contains it. If nothing matches, lists the valid names and exits.
member_view find_view(shader_job *job, const char *name, block_member **owner);

#endif
