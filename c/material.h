// How two things that touch behave. `b` is NULL for a wall or an obstacle.
#ifndef BUNCE_MATERIAL_H
#define BUNCE_MATERIAL_H

#include "world.h"

INLINE double restitution_of(const Body *body) {
  bool own = body->flags & OWN_MATERIAL && traits_of(body)->restitution >= 0;
  return RARELY(own) ? traits_of(body)->restitution : world.restitution;
}

// Hands and feet do not rub: friction would only drag a held or walking body off its course.
INLINE double friction_of(const Body *body) {
  if (!(body->flags & (OWN_MATERIAL | HELD | WALKING))) return world.friction;
  if (body->flags & (HELD | WALKING)) return 0;
  return traits_of(body)->friction >= 0 ? traits_of(body)->friction : world.friction;
}

INLINE double restitution_between(const Body *a, const Body *b) {
  return b ? greater(restitution_of(a), restitution_of(b)) : restitution_of(a);
}

INLINE double friction_between(const Body *a, const Body *b) {
  double own = friction_of(a), other = b ? friction_of(b) : own;
  return own == other ? own : sqrt(own * other);
}

// The speed below which a soft body's impact is resting contact. Small bodies get a lower one, so
// that what flight lets pass in a slice stays a small part of the radius.
INLINE double resting_speed_for(double radius) { return lesser(world.resting_speed, 9 * radius); }

// Things this close count as touching, for the solver and for waking.
INLINE double touch_margin(double radius) { return lesser(0.5, 0.1 * radius); }

// A held body counts as at most twice the mass of what it bears on, times a `leverage` for being
// larger. With its full mass, a heavy one would crush its way through.
INLINE double held_inverse_mass(const Body *held, const Body *other, double leverage) {
  return greater(held->inverse_mass, other->inverse_mass / (2 * greater(1, leverage)));
}

#endif
