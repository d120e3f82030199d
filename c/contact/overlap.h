// Eases overlapping bodies apart by moving them, so that they gain no speed from it.
#ifndef BUNCE_OVERLAP_H
#define BUNCE_OVERLAP_H

#include "world/world.h"

// Works on the CROWDED and COVERED bodies, and takes those flags from each one that is clear.
void ease_overlaps(void);

// Whether a body is in an island for which there is no room. Such an island is damped.
HOT bool is_jammed(const Body *body) {
  return body->flags & CROWDED && traits_of(body)->stall_time > PATIENCE;
}

#endif
