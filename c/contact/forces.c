#include "contact/forces.h"

INLINE double stiffness_of(const Body *body) {
  return body->flags & (HELD | WALKING) ? 0 : extras_of(body)->stiffness;
}

INLINE Vec pull_at(const Body *body, Vec point) {
  const Extras *extras = extras_of(body);
  Vec gravity = extras->has_gravity ? extras->gravity : world.gravity;
  return gravity + (extras->attractor - point) * stiffness_of(body);
}

INLINE Vec pull_error(const Body *body) {
  return pull_at(body, body->position) - extras_of(body)->pull;
}

// The implicit midpoint rule, which keeps an orbit's energy at any stiffness k. The pull a is that
// at the middle of the slice's chord, x + (v + a lead) span / 2, and solving for a gives the
// divisor. A pull that is cut short gives energy, so the only limit is what reverses the top speed.
Vec pull_before_midpoint(const Body *body, double early) {
  double half = world.slice.span / 2;
  Vec pull = pull_at(body, body->position + body->velocity * (half - early));
  pull /= 1 + stiffness_of(body) * half * world.slice.lead;
  return limit_length(pull, BUNCE_MAX_SPEED / half);
}

void measure_pull(const Body *body) {
  Extras *extras = extras_of(body);
  extras->pull = pull_before_midpoint(body, 0);
  extras->first_error = pull_error(body);
}

// Where the pull's error is r, the true potential exceeds the steady one by r^2 / 2 k. A path that
// nothing bends ends with the opposite error to its first, so their sum lies along the detour. The
// speed in that direction makes up the difference; but nothing is given back after a lossy impact.
Vec velocity_after_detour(const Body *body, Vec velocity) {
  Vec first = extras_of(body)->first_error, last = pull_error(body);
  double size = length(first + last);
  if (size == 0 || stiffness_of(body) == 0) return velocity;
  double owed = (dot(first, first) - dot(last, last)) / stiffness_of(body);
  if (body->strikes > 0) owed = lesser(0, owed);
  Vec detour = (first + last) / size;
  double speed = dot(velocity, detour);
  return velocity + detour * (copysign(sqrt(greater(0, square(speed) + owed)), speed) - speed);
}

void measure_pulls(void) {
  if (!(world.awake_flags & FORCED)) return;
  for (int i = 0; i < world.awake_count; i++) {
    if (!(awake_body(i)->flags & FORCED)) continue;
    measure_pull(awake_body(i));
    world.exact = false;
  }
}
