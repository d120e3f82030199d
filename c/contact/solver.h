// The solver takes what has no last impact: piles, jams, and the pull of a hand. It works on an
// island's members and batches, and knows nothing else.
#ifndef BUNCE_SOLVER_H
#define BUNCE_SOLVER_H

#include "contact/island.h"

// Finishes a collapse, in no time: finds the velocities that endless dead impacts would leave.
void solve_blow(const Island *island);

// Runs the sub-steps of a slice.
void solve_slice(const Island *island);

// Adds to the members' shifts what takes their overlaps out, and leaves their velocities. Returns
// the greatest speed of that.
double push_out_overlaps(const Island *island);

#endif
