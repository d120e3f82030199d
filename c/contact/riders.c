#include "contact/riders.h"

#include "contact/pairs.h"
#include "contact/roster.h"
#include "space/boundary.h"
#include "space/grid.h"

static bool rests_on(const Body *body, int other) {
  if (!may_meet(body, other)) return false;
  Nearness near = nearness_to(body, other);
  bool touches = near.gap < 2 * THICKEST_SKIN && (other >= 0 || near.gap > -skin_of(body));
  return touches && dot(near.normal, pull_on(body)) > LEAST_SUPPORT * length(pull_on(body));
}

// Held by friction alone, such a body goes with whatever is beside it.
static bool is_wedged(const Body *body) {
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    if (rests_on(body, edge.other)) return false;
  }
  return true;
}

static bool is_obstructed(const Body *body, Vec shift) {
  Body probe = *body;
  probe.velocity = shift;
  Meeting first = {1, NOTHING};
  meet_obstacles(&first, &probe, filter_of(body), 0, 0, LEAST_SPEED);
  return first.other != NOTHING;
}

// When a page scrolls, all of its obstacles move in turn. So a body on two must move only once, and
// one in its way may be about to leave. But a wall lifts no body through an obstacle.
static bool is_free_to_ride(const Body *body, int boundary, Vec shift) {
  int carrier = traits_of(body)->carrier;
  return (body->flags & (PRESSED | HELD)) == PRESSED &&
         (carrier == NO_CARRIER || carrier == boundary) &&
         (is_obstacle(boundary) || !is_obstructed(body, shift));
}

void list_riders(int boundary, Box bounds, Vec shift) {
  int found = grid_find(bounds, 2 * THICKEST_SKIN);
  roster_open(CARRYING);
  for (int i = 0; i < found; i++) {
    const Body *body = found_body(i);
    if (rests_on(body, boundary) && is_free_to_ride(body, boundary, shift)) {
      roster_add(body);
    }
  }
  for (int next = 0; next < roster.count; next++) {
    const Body *below = roster_body(next);
    for (Edge edge = edges_of(below); next_edge(&edge);) {
      if (edge.other < 0) continue;
      const Body *body = body_with_id(edge.other);
      if (roster_has(body) || !is_free_to_ride(body, boundary, shift)) continue;
      if (rests_on(body, below->id) || is_wedged(body)) roster_add(body);
    }
  }
}
