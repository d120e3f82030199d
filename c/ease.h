// Eases overlapping bodies apart by moving them, so that they gain no speed from it.
#ifndef BUNCE_EASE_H
#define BUNCE_EASE_H

#include "world.h"

// Works on the CROWDED bodies, and takes that flag from each one that is clear.
void ease(void);

// Where there is no room, easing stops making progress, fades and gives up, and the bodies go
// still. Any change from outside starts it afresh.
bool ease_has_given_up(void);
void ease_afresh(void);

// The overlap that a pair may keep. Under load the solver's contacts give a little, by design.
INLINE double allowed_overlap(double smaller_radius, bool loaded) {
  return loaded ? 0.2 * smaller_radius : OVERLAP_EPSILON;
}

#endif
