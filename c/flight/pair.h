// The exact test of when two bodies collide, if they keep to their paths.
#ifndef BUNCE_PAIR_H
#define BUNCE_PAIR_H

#include "base/geometry.h"
#include "world/world.h"

// Most pairs in a pile fail this, with no other branch taken. Two circles never close faster than
// they do now. A removed body is at NaN, and fails it too.
INLINE bool is_closing(const Body *body, const Body *other, double now) {
  Vec closing = body->velocity - other->velocity,
      apart = other->position - body->position - closing * now;
  double resting =
      lesser(world.slice.resting_speed, RESTING_RADII * lesser(body->radius, other->radius));
  double share = (body->flags & other->flags & PRESSED) * (0.99 / PRESSED); // or 0, with no branch
  return dot(apart, closing) > share * resting * (body->radius + other->radius);
}

double time_to_closing_body(const Body *body, const Body *other, double now);

INLINE double time_to_body(const Body *body, const Body *other, double now) {
  return is_closing(body, other, now) ? time_to_closing_body(body, other, now) : NEVER;
}

#endif
