#include "space/ghosts.h"

// Returns whether the layer takes it.
static bool admit_to(Layer *layer, Filter filter) {
  Filter joined = {layer->ghosts.category | filter.category, layer->ghosts.mask | filter.mask};
  if (filters_agree(joined, joined)) return false;
  layer->ghosts = joined;
  return true;
}

void admit_ghosts(Filter filter) {
  for (int layer = FIRST_GHOSTS; layer < LAYERS; layer++) {
    if (admit_to(&grid.layers[layer], filter)) return;
  }
}

// Among the ghosts that have no layer yet, by Boyer and Moore's majority vote.
static Filter commonest_filter(void) {
  Filter leader = {0};
  int lead = 0;
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    Filter filter = filter_of(body);
    if (filters_agree(filter, filter) || layer_of(body) != SOLIDS) continue;
    if (lead == 0) leader = filter;
    lead += filter.category == leader.category && filter.mask == leader.mask ? 1 : -1;
  }
  return leader;
}

// Teams that meet each other cannot share a layer, so each layer admits the largest team first.
void choose_ghosts(void) {
  for (int layer = FIRST_GHOSTS; layer < LAYERS; layer++) grid.layers[layer].ghosts = (Filter){0};
  for (Layer *layer = grid.layers + FIRST_GHOSTS; layer < grid.layers + LAYERS; layer++) {
    layer->ghosts = commonest_filter();
    if (!layer->ghosts.category && !layer->ghosts.mask) return;
    for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
      if (body->flags & FILTERED && layer_of(body) == SOLIDS) admit_to(layer, filter_of(body));
    }
  }
}
