// Most bodies are in the grid's finest tier, and far from any that is not. So that they need not
// search the other tiers to learn this, each of the others marks the cells that its path comes
// near. Sleepers mark nothing, so the trails count only while all bodies are awake.
#ifndef BUNCE_TRAILS_H
#define BUNCE_TRAILS_H

#include "space/grid.h"

typedef struct {
  int tier;       // whose cells they are, or UNLISTED while they do not count
  bool is_blank;  // `marks` has yet to be cleared
  uint8_t *marks; // by the cell's key, in world.spare
} Trails;

extern Trails trails;

// After calendar_open.
void trails_open(void);

// For a body that is not in the finest tier: all that it will cover before its next forecast.
void leave_trail(Box swept);

INLINE bool leaves_trail(const Body *body) {
  return IS_FULL && RARELY(body->tier != trails.tier) && trails.tier != UNLISTED;
}

INLINE const uint8_t *mark_under(const Tier *tier, const Body *body) {
  return &trails.marks[key_of(tier, body->cell) & tier->mask];
}

// For a body that stays in its loose cell: whether it need only search its own tier.
INLINE bool is_off_the_trails(const Body *body) {
  if (body->tier != trails.tier) return grid.sorted_tiers == 1 && grid.outlier_count == 0;
  return trails.is_blank || !*mark_under(tier_of(body), body);
}

#endif
