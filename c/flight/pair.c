#include "flight/pair.h"

#include "flight/flight.h"
#include "space/boundary.h"
#include "world/material.h"

LINKED_IN double time_to_closing_body(const Body *body, const Body *other, double now) {
  Vec offset = other->position - body->position, closing = body->velocity - other->velocity;
  double reach = body->radius + other->radius, least_speed = LEAST_SPEED;
  if (RARELY((body->flags | other->flags) & (CONSTRAINED | CROWDED | FILTERED))) {
    if (!bodies_may_meet(body, other) || is_shoved(body) || is_shoved(other)) return NEVER;
    double smaller = lesser(body->radius, other->radius);
    Vec apart = offset - closing * now;
    // Deep in a clump, each overlap would be an impact, and each of those a look at all of it.
    double buried = body->is_submerged & other->is_submerged ? ROUNDING : BURIED * smaller;
    if (dot(apart, apart) < square(reach - buried)) return NEVER;
    // What two pressed bodies do slowly is left to the solver, which has both in the next slice.
    if (body->flags & other->flags & PRESSED) {
      double drift = PATH_ERROR / 2 * extent(body->velocity + other->velocity);
      least_speed =
          greater(resting_speed_between(body, other), lesser(drift, FASTEST_SINKING * smaller));
    }
  }
  return time_to_touch(offset, closing, reach, now, least_speed);
}
