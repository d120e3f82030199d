#include "contact/outlet.h"

#include "contact/batch.h"
#include "contact/pairs.h"
#include "contact/rim.h"

enum { UNREACHED = -1 };

// The queue is linked through the members. The ground comes before the first and after the last.
static int enqueue(int last, int index, int hops) {
  member(index)->hops = hops;
  member(index)->next = GROUND;
  member(last)->next = index;
  return index;
}

static bool is_open_above(int index) {
  const Body *body = body_of(index);
  Vec up = xy_of(member(index)->up);
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    if (dot(up, nearness_to(body, edge.other).normal) > LEAST_SUPPORT) return false;
  }
  return !is_zero(up);
}

static Vec mean_up(const Island *island) {
  Vec sum = ORIGIN;
  for (int index = 1; index <= island->members; index++) sum += xy_of(member(index)->up);
  return is_zero(sum) ? sum : sum / length(sum);
}

// The outlet is the bodies near the top that have nothing on them. Deeper down, such a one is only
// loose in a cage, and overlaps would gather around it. Returns the last in the queue.
static int enqueue_outlet(const Island *island) {
  Vec up = mean_up(island);
  double top = -INFINITY;
  for (int index = 1; index <= island->members; index++) {
    top = greater(top, dot(up, body_of(index)->position));
  }
  int last = GROUND;
  for (int index = 1; index <= island->members; index++) {
    const Body *body = body_of(index);
    bool is_near_top = top - dot(up, body->position) < OUTLET_DEPTH * body->radius;
    member(index)->hops = UNREACHED;
    if (is_near_top && is_open_above(index)) last = enqueue(last, index, 0);
  }
  return last;
}

// Breadth first, so each member learns the fewest contacts that lie between it and the outlet.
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
  int last = enqueue_outlet(island);
  if (last == GROUND) return;
  count_hops(last);
  for (Batch *batch = batches, *end = batch + island->pair_batches; batch < end; batch++) {
    Ends a = ends_of(member(GROUND), batch->a), b = ends_of(member(GROUND), batch->b);
    Quad rise; // -1, 0 or 1, between members
    for (int lane = 0; lane < LANES; lane++) {
      rise[lane] = (float)a.lane[lane]->hops - (float)b.lane[lane]->hops;
    }
    rise = quad_select(batch->b <= island->members, rise, all(0));
    bias_push_out(batch, rise);
  }
}
