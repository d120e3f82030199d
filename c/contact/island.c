#include "contact/island.h"

#include "contact/hand.h"
#include "contact/overlap.h"
#include "contact/pairs.h"
#include "contact/rim.h"

_Static_assert(sizeof(Member) <= sizeof(Body), "members live in world.spare");

// A contact gives by about what its load would move a body in a sub-step, so small bodies and deep
// piles need more of them. `load` is the root mean square, in radii a second squared.
static void choose_substeps(Island *island, double load) {
  double rate = clamp(sqrt(load / SAG), FEWEST_SUBSTEPS, MOST_SUBSTEPS);
  island->substeps = (int)greater(1, rint(world.slice.duration * rate));
  island->substep = (float)greater(world.slice.duration / island->substeps, SHORTEST_SUBSTEP);
}

Island gather_island(Body *seed) {
  Island island = {0};
  double load = 0;
  bool touches_sleepers = false;
  roster_open(SOLVING);
  roster_add(seed);
  for (int next = 0; next < roster.count; next++) {
    READ_AHEAD(next, pairs);
    Body *body = roster_body(next);
    drop_seed(body);
    island.flags |= body->flags;
    island.jammed |= is_jammed(body);
    if (IS_FULL && RARELY(body->flags & HELD)) island.swept |= is_sweeping(body);
    float pushes = 0;
    for (Edge edge = edges_of(body); next_edge(&edge);) {
      pushes += edge.contact->push;
      if (edge.other >= 0 && !is_on_rim(body_with_id(edge.other))) {
        roster_add(body_with_id(edge.other));
        island.neighbours++;
      } else {
        touches_sleepers |= edge.other >= 0;
        island.braced |= edge.contact->push > 0;
      }
    }
    load += square(pushes / body->radius);
  }
  island.members = roster.count;
  if (touches_sleepers) gather_rim(&island);
  choose_substeps(&island, sqrt(load / island.members));
  return island;
}
