// The solver's contacts with restless boundaries: rings, those that move, and curves that a
// body's own pull may hold it to. They are measured again in each sub-step, while all others keep
// the normal with which the slice began. Times are in seconds from then.
#ifndef BUNCE_SURFACES_H
#define BUNCE_SURFACES_H

#include "contact/batch.h"
#include "space/boundary.h"

// Brings their normals and gaps up to date. Returns the work that the surfaces would do through the
// last impulses.
float follow_surfaces(const Island *island, double time);

// Members that move as a boundary batch's surfaces do, until the next call.
Ends surface_ends(const Island *island, const Batch *batch, Moment *moment);

// At the end of the slice: makes them contacts with the ground, where the surfaces are then.
void ground_surfaces(const Island *island);

#endif
