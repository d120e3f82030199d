// A body's own gravity, and its attractor. Together they are one steady pull in each slice.
#ifndef BUNCE_FORCES_H
#define BUNCE_FORCES_H

#include "world/world.h"

// For a FORCED body, from where it is now.
void measure_pull(const Body *body);

// The same, but taken so many seconds before the middle of the slice.
Vec pull_before_midpoint(const Body *body, double early);

// For a free one that impacts have turned, once it has its new position: the steady pull was not
// measured for that path, so its speed makes up the difference in energy.
Vec velocity_after_detour(const Body *body, Vec velocity);

// For all that are awake. A sleeper's pull stays what it was.
void measure_pulls(void);

// Whether a FORCED body's pull is too weak to keep it above the stop speed, against drag.
INLINE bool is_balanced(const Body *body) {
  return RARELY(body->flags & FORCED) && length(pull_on(body)) < world.drag * world.stop_speed;
}

#endif
