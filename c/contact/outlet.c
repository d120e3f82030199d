#include "contact/outlet.h"

#include "contact/batch.h"
#include "contact/pairs.h"
#include "contact/rim.h"
#include "space/boundary.h"
#include "space/grid.h"

enum { UNREACHED = -1 };

// The queue is linked through the members. The ground comes before the first and after the last.
static int enqueue(int last, int index, int hops) {
  member(index)->hops = hops;
  member(index)->next = GROUND;
  member(last)->next = index;
  return index;
}

static bool is_overhead(const Body *body, Vec up, int other) {
  return dot(up, nearness_to(body, other).normal) > OVERHEAD;
}

// To have no contact above is not enough, though it rules out nearly all. Many a body deep in a
// pile is loose in a cage, and overlaps would gather around it.
static bool has_headroom(const Body *body, Vec up) {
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

// An outlet is a body on the free surface. Returns the last in the queue.
static int enqueue_outlets(const Island *island) {
  int last = GROUND;
  for (int index = 1; index <= island->members; index++) {
    member(index)->hops = UNREACHED;
    if (has_headroom(body_of(index), xy_of(member(index)->up))) last = enqueue(last, index, 0);
  }
  return last;
}

// Breadth first, so each member learns the fewest contacts that lie between it and an outlet.
static void count_hops(int last) {
  for (int index = member(GROUND)->next; index != GROUND; index = member(index)->next) {
    for (Edge edge = edges_of(body_of(index)); next_edge(&edge);) {
      if (edge.other < 0 || is_on_rim(body_with_id(edge.other))) continue;
      int other = member_of(body_with_id(edge.other));
      if (member(other)->hops == UNREACHED) last = enqueue(last, other, member(index)->hops + 1);
    }
  }
}

void route_to_outlet(const Island *island) {
  int last = enqueue_outlets(island);
  if (last == GROUND) return;
  count_hops(last);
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
