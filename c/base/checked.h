// Checks of the core's own state. The native tests turn them on; the wasm never traps.
#ifndef BUNCE_CHECKED_H
#define BUNCE_CHECKED_H

#ifdef BUNCE_CHECKED
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

#endif
