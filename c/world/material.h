// How two bodies that touch behave.
#ifndef BUNCE_MATERIAL_H
#define BUNCE_MATERIAL_H

#include "world/world.h"

HOT double restitution_of(const Body *body) {
  bool own = body->flags & OWN_MATERIAL && traits_of(body)->restitution >= 0;
  return RARELY(own) ? traits_of(body)->restitution : world.restitution;
}

// Hands and feet do not rub: friction would only drag a held or walking body off its course.
HOT double friction_of(const Body *body) {
  if (!(body->flags & (OWN_MATERIAL | HELD | WALKING))) return world.friction;
  if (body->flags & (HELD | WALKING)) return 0;
  return traits_of(body)->friction >= 0 ? traits_of(body)->friction : world.friction;
}

HOT double restitution_between(const Body *a, const Body *b) {
  return greater(restitution_of(a), restitution_of(b));
}

HOT double friction_between(const Body *a, const Body *b) {
  double own = friction_of(a), other = friction_of(b);
  return own == other ? own : sqrt(own * other);
}

// Whether two bodies part as fast as they meet, and no force slows them or brings them back.
INLINE bool are_elastic_gas(const Body *a, const Body *b) {
  return !(restitution_between(a, b) < 1 || world.drag > 0 || is_pulled(a) || is_pulled(b));
}

// Whether two bodies that meet slowly may come to rest on each other; for a boundary, `b` is `a`.
// In an elastic gas they must part: otherwise lasting contact spreads through it, and freezes it.
HOT bool can_come_to_rest(const Body *a, const Body *b) {
  return a == b || !are_elastic_gas(a, b) || (a->flags | b->flags) & (HELD | INELASTIC);
}

// The speed below which a pressed body's impact is resting contact.
HOT double resting_speed_between(const Body *a, const Body *b) {
  double speed = world.slice.resting_speed;
  if (RARELY((a->flags | b->flags) & FORCED)) {
    speed = greater(speed, RESTING_FALL * greater(length(pull_on(a)), length(pull_on(b))));
  }
  return lesser(speed, RESTING_RADII * lesser(a->radius, b->radius));
}

INLINE double resting_speed_of(const Body *body) { return resting_speed_between(body, body); }

// Whether a body is pressed, and so slow that meeting another such is resting contact. One speed
// must do for all, so it is that of the main tier's smallest, and no smaller body is ever calm.
static inline bool is_calm(const Body *body) {
  double speed = world.slice.resting_speed;
  if (IS_FULL) speed = lesser(speed, RESTING_RADII * world.grain);
  return body->flags & PRESSED && RESTING_RADII * body->radius >= speed &&
         4 * dot(body->velocity, body->velocity) < square(speed);
}

#endif
