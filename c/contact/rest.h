// When an island is at rest.
#ifndef BUNCE_REST_H
#define BUNCE_REST_H

#include "contact/island.h"

// For a body with no force on it.
INLINE double still_speed_of(const Body *body) {
  return lesser(STILL_SPEED, STILL_RADII * body->radius);
}

#define MOVING (-1.0) // as a time of rest: less than any

// After a slice's solving, counts the time for which a member has been still. Returns what that was
// before this slice, or MOVING. `stirring` is the greatest speed at which
// its island's overlaps are being pushed out.
double count_rest(int index, double stirring);

// Puts an island to sleep, as one, once the least of those times is long enough and its overlaps
// have stopped coming out. Returns whether it has.
bool sleep_if_at_rest(const Island *island, double rested);

#endif
