// Easing among obstacles. A place that is returned lies inside the walls.
#ifndef BUNCE_ESCAPE_H
#define BUNCE_ESCAPE_H

#include "world/world.h"

// A slice's part of the way to the nearest open place. Sets COVERED and TRAPPED.
Vec step_out_of_obstacles(Body *body);

// As near to a place as a body can get without entering an obstacle or crossing one.
Vec slide_toward(const Body *body, Vec place);

// The furthest that its neighbours move a body in a slice: no slower for a large one than for a
// small.
INLINE double glide_of(const Body *body) { return greater(GLIDE, CLEARANCE * body->radius); }

// Moves it, and gives it no speed.
void ease_to(Body *body, Vec place);

#endif
