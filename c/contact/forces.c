#include "contact/forces.h"

INLINE double stiffness_of(const Body *body) {
  return body->flags & (HELD | WALKING) ? 0 : extras_of(body)->stiffness;
}

INLINE Vec pull_at(const Body *body, Vec point) {
  const Extras *extras = extras_of(body);
  Vec gravity = extras->has_gravity ? extras->gravity : world.gravity;
  return gravity + (extras->attractor - point) * stiffness_of(body);
}

// The steady pull is the true one at some point m, and the true potential exceeds the steady one's
// by k |x - m|^2 / 2. This is twice that, where the body is.
static double excess_of(const Body *body) {
  Vec error = pull_at(body, body->position) - extras_of(body)->pull;
  return stiffness_of(body) > 0 ? dot(error, error) / stiffness_of(body) : 0;
}

// The implicit midpoint rule, which keeps an orbit's energy at any stiffness k. The pull a is that
// at the middle of the slice's chord, x + v h / 2 + a h^2 / 4, and solving for a gives the divisor.
void measure_pull(const Body *body) {
  Extras *extras = extras_of(body);
  double half = world.slice.span / 2;
  Vec pull = pull_at(body, body->position + body->velocity * half);
  extras->pull = limit_length(pull / (1 + stiffness_of(body) * square(half)), BUNCE_MAX_SPEED);
  extras->excess = excess_of(body);
}

// A path that nothing bends ends as far from m as it began, and so with the same excess.
Vec velocity_after_detour(const Body *body, Vec velocity) {
  double speed2 = dot(velocity, velocity);
  if (speed2 < square(LEAST_SPEED)) return velocity;
  return velocity * sqrt(greater(0, 1 + (extras_of(body)->excess - excess_of(body)) / speed2));
}

void measure_pulls(void) {
  if (!(world.awake_flags & FORCED)) return;
  for (int i = 0; i < world.awake_count; i++) {
    if (!(awake_body(i)->flags & FORCED)) continue;
    measure_pull(awake_body(i));
    world.exact = false;
  }
}
