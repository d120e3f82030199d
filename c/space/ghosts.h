// Ghosts are bodies whose filters let them through each other, like confetti. Any number can lie in
// one place, so they have a layer of tiers to themselves, which their own searches pass over. There
// are two such layers, for two teams that meet only each other.
#ifndef BUNCE_GHOSTS_H
#define BUNCE_GHOSTS_H

#include "space/grid.h"

// Decides afresh which filters make a ghost. A sort must follow.
void choose_ghosts(void);

// Makes ghosts of the bodies with a filter, unless they could meet each other, or a ghost in
// each layer.
// The grid must be planned again before its next sort.
void admit_ghosts(Filter filter);

// Whether it has every bit of the other.
INLINE bool filter_covers(Filter filter, Filter other) {
  return !(other.category & ~filter.category) && !(other.mask & ~filter.mask);
}

INLINE int layer_of(const Body *body) {
  for (int layer = FIRST_GHOSTS; RARELY(body->flags & FILTERED) && layer < LAYERS; layer++) {
    if (filter_covers(grid.layers[layer].ghosts, filter_of(body))) return layer;
  }
  return SOLIDS;
}

// A bit for each layer in which a body may meet another.
INLINE unsigned layers_for(const Body *body) {
  unsigned layers = 1 << SOLIDS;
  for (int layer = FIRST_GHOSTS; layer < LAYERS; layer++) {
    if (filters_agree(filter_of(body), grid.layers[layer].ghosts)) layers |= 1U << layer;
  }
  return layers;
}

// Whether a sorted tier holds only ghosts that a body cannot meet.
INLINE bool passes_over(const Body *body, int tier) {
  for (const Layer *layer = grid.layers + FIRST_GHOSTS; layer < grid.layers + LAYERS; layer++) {
    if (tier < layer->end_tier)
      return tier >= layer->first_tier && !filters_agree(filter_of(body), layer->ghosts);
  }
  return false;
}

#endif
