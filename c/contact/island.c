#include "contact/island.h"

#include "contact/hand.h"
#include "contact/overlap.h"
#include "contact/pairs.h"
#include "contact/rim.h"
#include "world/material.h"

_Static_assert(sizeof(Member) <= sizeof(Body), "members live in world.spare");

// Whether to solve it both ways: see solve_slice. Under gravity only a deep pile rings, and the
// second pass would slow all the others. The lean core does without.
INLINE bool may_ring(const Island *island, double load) {
  bool is_deep = island->members > REGION && load > SAG * square(FEWEST_SUBSTEPS);
  bool has_loop = island->neighbours / 2 >= island->members;
  return IS_FULL && !island->grips && has_loop && (is_deep || island->flags & FORCED);
}

// A contact gives by about what its load would move a body in a sub-step, so small bodies and deep
// piles need more of them. `load` is the root mean square, in radii a second squared.
static void choose_substeps(Island *island, double load) {
  if (may_ring(island, load)) {
    island->is_solved_both_ways = true;
    load /= 2; // two passes halve the give
  }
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
    if (IS_FULL) island.grips |= friction_of(body) > 0;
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
