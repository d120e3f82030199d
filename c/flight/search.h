// Finds the first body that another will meet.
#ifndef BUNCE_SEARCH_H
#define BUNCE_SEARCH_H

#include "flight/flight.h"
#include "space/boundary.h"

// Returns `next`, or a meeting with a body that comes before it. The sketch is of its present path.
// A `plain` body is sorted, and stays in its loose cell.
Meeting search(int slot, double now, Sketch sketch, Meeting next, bool plain);

// The same, but quicker, for most bodies: plain, in no heap, with the usual filter, and in the
// tier that has the trails. It files what it finds.
void search_from_home(int slot, double now, Sketch sketch);

// A sleeper has no forecast, and so files what it finds under the bodies that will hit it.
void warn_of_sleeper(int slot);

// A held giant in a crowd has thousands of impacts that leave its path as it is. So that it need
// not search again after each, it files them under the bodies that it will meet. That may round a
// time otherwise, so an ordinary hand does not. It searches after the impact that tells them apart.
INLINE bool warns_others(const Body *body) {
  return IS_FULL && RARELY(body->flags & HELD) && body->impacts == GIANT_IMPACTS;
}

#endif
