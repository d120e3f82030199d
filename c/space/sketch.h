// A sketch is a body's path through a leg in four 16-bit integers: x and y at the start, and how
// far it goes along each. Eight fit in a cache line. Its unit is a small share of a cell of the
// main tier, and x and y wrap round, so that it is as sharp far from the origin as near it. Only
// the difference between two neighbours' sketches means anything: see flight/sieve.h.
#ifndef BUNCE_SKETCH_H
#define BUNCE_SKETCH_H

#include "base/shorts.h"
#include "space/grid.h"

// In units. Up to this a travel can be trusted. A longer one is cut off at twice this, so it still
// shows as too long beside any that is not.
#define LONGEST_TRAVEL 10000
_Static_assert(3 * LONGEST_TRAVEL <= INT16_MAX, "the difference of those two must not wrap round");

// Of a run of slots, a quick search reads up to so many at once, even past the last body.
enum { SIFTED_RUN = 16 };

// `travel` is in units already.
INLINE Sketch sketch_from(Vec start, Vec travel) {
  Box most = {both(-2 * LONGEST_TRAVEL), both(2 * LONGEST_TRAVEL)};
  return nearest_shorts(start * grid.units_per_px, vec_clamp(travel, most));
}

// A sleeper's lasts until the next sort.
HOT void sketch_sleeper(int slot) {
  world.sketches[slot] = nearest_shorts(world.bodies[slot].position * grid.units_per_px, ORIGIN);
}

#endif
