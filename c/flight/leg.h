// A search costs more the further bodies travel between sorts. So a fast crowd flies through a
// slice in several legs: it is sorted before each, and nothing is forecast beyond the present one.
// Paths still count from the start of the slice, so the number of legs changes no result, as long
// as the step's budget lasts.
#ifndef BUNCE_LEG_H
#define BUNCE_LEG_H

#include "world/world.h"

typedef struct {
  double start, end;   // in the slice's progress
  double per_time;     // 1 / its length
  double travel_scale; // from a velocity to its travel in a sketch
  QuadInt late_reach2; // between two bodies of the main tier: see sieve.h
} Leg;

extern Leg leg; // while flying

INLINE double leg_start(void) { return IS_FULL ? leg.start : 0; }
INLINE double leg_end(void) { return IS_FULL ? leg.end : world.slice.span; }

#endif
