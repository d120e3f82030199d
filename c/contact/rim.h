// Part of a large pile may sleep while the rest moves. The sleepers that an island touches are its
// rim: the solver holds them still, and the pushes on them are watched. When those have changed by
// more than friction can be trusted with, the island spreads.
#ifndef BUNCE_RIM_H
#define BUNCE_RIM_H

#include "contact/island.h"
#include "contact/pairs.h"

// Puts the rim after the island's members, in the roster and among the Members, and sums its load.
void gather_rim(Island *island);

INLINE bool has_rim(const Island *island) { return IS_FULL && roster.count > island->members; }

INLINE bool is_on_rim(const Body *body) { return IS_FULL && RARELY(!(body->flags & AWAKE)); }

unsigned places_toward_island(const Body *sleeper);

// A bit for each of a body's own contacts that is one of the island's. It is a member or on the
// rim.
INLINE unsigned places_in_island(const Body *body) {
  return is_on_rim(body) ? places_toward_island(body) : places_in_use(body);
}

// The share of a contact's load that acts on the member, when the sleeper is free to move too.
double share_against_rim(const Body *body, const Body *sleeper);

// Has the sleepers around a member woken for the next slice.
void spread_from(Island *island, Body *body);

// After a slice: the load of a member's contact with a sleeper has gone from one value to another.
void weigh_on_rim(Island *island, Body *body, const Body *sleeper, double before, double after);

// After the members are handed back: puts to sleep those that have come to rest far from any that
// has not, if they are enough to be worth it. Returns whether it has.
bool shrink_island(const Island *island);

#endif
