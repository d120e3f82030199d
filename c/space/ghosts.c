#include "space/ghosts.h"

void admit_ghosts(Filter filter) {
  Filter joined = {grid.ghosts.category | filter.category, grid.ghosts.mask | filter.mask};
  if (!filters_agree(joined, joined)) grid.ghosts = joined;
}

// Of two teams that meet each other, only one can be ghosts. The larger is found by Boyer and
// Moore's majority vote, and is admitted first.
void choose_ghosts(void) {
  Filter leader = {0};
  int lead = 0;
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    Filter filter = filter_of(body);
    if (filters_agree(filter, filter)) continue;
    if (lead == 0) leader = filter;
    lead += filter.category == leader.category && filter.mask == leader.mask ? 1 : -1;
  }
  grid.ghosts = leader;
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    if (body->flags & FILTERED) admit_ghosts(filter_of(body));
  }
}
