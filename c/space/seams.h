// A ray passes what it only grazes, and so would slip between two shapes that abut. So another goes
// a hair to each side of it, and where both of those are stopped, so is it.
#ifndef BUNCE_SEAMS_H
#define BUNCE_SEAMS_H

#include "space/boundary.h"

// Returns `first`, or a seam before it that lies between two distances along the ray. If `first` is
// at a seam, it is given the shape that the ray came over, whose face the ray has met.
Meeting meet_seams(Meeting first, const Body *ray, Filter filter, double from, double until);

#endif
