// Easing among obstacles. Each call returns a place for the body, inside the walls.
#ifndef BUNCE_ESCAPE_H
#define BUNCE_ESCAPE_H

#include "world/world.h"

// A slice's part of the way to the nearest open place. Sets COVERED and TRAPPED.
Vec step_out_of_obstacles(Body *body);

// As near to a place as a body can get without entering an obstacle or crossing one.
Vec slide_toward(const Body *body, Vec place);

#endif
