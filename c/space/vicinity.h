// Few bodies of a crowd are near any obstacle, and it costs less for the obstacles to find those
// than for every body to search the tree. One that keeps to its loose cell can reach an obstacle
// only if that cell does.
#ifndef BUNCE_VICINITY_H
#define BUNCE_VICINITY_H

#include "base/bits.h"
#include "space/grid.h"
#include "space/tree.h"

extern uint64_t *vicinity; // a bit for each slot

// Marks the bodies whose cells an obstacle may reach in this slice; or all, if that would not pay.
// It holds until the next sort, or the next slice. With no obstacles there is no need of it.
void mark_vicinity(void);

// For a body of a sorted tier, as long as it keeps to its cell.
INLINE bool may_reach_obstacle(int slot) {
  return RARELY(tree.count > 0) && (!IS_FULL || has_bit(vicinity, slot));
}

// Whether a body, of whatever tier, is sure to have been clear of all obstacles since the marking.
INLINE bool has_kept_away(const Body *body) {
  return body->tier < SORTED_TIERS && !may_reach_obstacle(slot_of(body));
}

#endif
