// The core's block of memory, for native programs.
#ifndef TESTS_MEMORY_H
#define TESTS_MEMORY_H

#include <stddef.h>

// Requests beyond this many bytes fail.
extern size_t memory_limit;

#endif
