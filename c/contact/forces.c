#include "contact/forces.h"

// The implicit midpoint rule, which keeps an orbit's energy at any stiffness k. The pull a is that
// at the middle of the slice's chord, x + v h / 2 + a h^2 / 4, and solving for a gives the divisor.
void measure_pull(const Body *body) {
  Extras *extras = extras_of(body);
  double stiffness = body->flags & (HELD | WALKING) ? 0 : extras->stiffness;
  double half = world.slice.span / 2;
  Vec offset = extras->attractor - (body->position + body->velocity * half);
  Vec pull = (extras->has_gravity ? extras->gravity : world.gravity) + offset * stiffness;
  extras->pull = limit_length(pull / (1 + stiffness * square(half)), BUNCE_MAX_SPEED);
}

void measure_pulls(void) {
  if (!(world.awake_flags & FORCED)) return;
  for (int i = 0; i < world.awake_count; i++) {
    if (!(awake_body(i)->flags & FORCED)) continue;
    measure_pull(awake_body(i));
    world.exact = false;
  }
}
