#include "contact/outlet.h"

#include "contact/batch.h"
#include "contact/hops.h"
#include "contact/pairs.h"
#include "space/boundary.h"
#include "space/grid.h"

static bool is_overhead(const Body *body, Vec up, int other) {
  return dot(up, nearness_to(body, other).normal) > OVERHEAD;
}

// An outlet is a body on the free surface. To have no contact above is not enough, though it rules
// out nearly all. Many a body deep in a pile is loose in a cage, and overlaps would gather there.
static bool is_outlet(int index) {
  const Body *body = body_of(index);
  Vec up = xy_of(member(index)->up);
  if (is_zero(up)) return false;
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    if (is_overhead(body, up, edge.other)) return false;
  }
  double room = HEADROOM * body->radius;
  for (int i = grid_find_near(body, room) - 1; i >= 0; i--) {
    const Body *other = found_body(i);
    if (other != body && bodies_may_meet(body, other) && is_overhead(body, up, other->id)) {
      return false;
    }
  }
  for (int cursor = 0, other; (other = next_boundary(body, room, &cursor)) != NOTHING;) {
    if (is_overhead(body, up, other)) return false;
  }
  return true;
}

void route_to_outlet(const Island *island) {
  HopSearch search = start_hops(island, is_outlet);
  if (search.reached == 0) return;
  count_hops(&search, island->members);
  for (Batch *batch = batches, *end = batch + island->pair_batches; batch < end; batch++) {
    Ends a = ends_of(member(GROUND), batch->a), b = ends_of(member(GROUND), batch->b);
    Quad rise; // -1, 0 or 1 between members; b may be on the rim, which has no hops
    for (int lane = 0; lane < LANES; lane++) {
      rise[lane] = (float)a.lane[lane]->hops - (float)b.lane[lane]->hops;
    }
    rise = quad_select(batch->b <= island->members, rise, all(0));
    bias_push_out(batch, rise);
  }
}
