// What two things bring to an impact.
#ifndef BUNCE_IMPACT_H
#define BUNCE_IMPACT_H

#include "world/world.h"

typedef struct {
  Body *a, *b;  // b is NULL for a boundary
  int boundary; // or else 0
  Vec normal;
  Vec velocity_a, velocity_b; // just before it; a boundary's is that of its surface
  double approach;            // along the normal
  double restitution;
  double mass;             // the reduced one, 1 / (1 / ma + 1 / mb)
  double share_a, share_b; // of a change in their relative velocity; the two add up to 1
  double now;
  unsigned flags; // of both
} Impact;

#endif
