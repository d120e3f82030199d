// Ghosts are bodies whose filters let them through each other, like confetti. Any number can lie in
// one place, so they have a layer of tiers to themselves, which their own searches pass over.
#ifndef BUNCE_GHOSTS_H
#define BUNCE_GHOSTS_H

#include "space/grid.h"

// Decides afresh which filters make a ghost. A sort must follow.
void choose_ghosts(void);

// Makes ghosts of the bodies with a filter, unless they could meet each other or another ghost.
// The grid must be planned again before its next sort.
void admit_ghosts(Filter filter);

// Whether it has every bit of the other.
INLINE bool filter_covers(Filter filter, Filter other) {
  return !(other.category & ~filter.category) && !(other.mask & ~filter.mask);
}

INLINE int layer_of(const Body *body) {
  return RARELY(body->flags & FILTERED) && filter_covers(grid.ghosts, filter_of(body)) ? GHOSTS
                                                                                       : SOLIDS;
}

// A bit for each layer in which a body may meet another.
INLINE unsigned layers_for(const Body *body) {
  return 1 << SOLIDS | (IS_FULL && filters_agree(filter_of(body), grid.ghosts)) << GHOSTS;
}

// Whether a sorted tier holds only ghosts that a body cannot meet.
INLINE bool passes_over(const Body *body, int tier) {
  const Layer *ghosts = &grid.layers[LAYERS - 1];
  return tier >= ghosts->first_tier && tier < ghosts->end_tier && layers_for(body) != ALL_LAYERS;
}

#endif
