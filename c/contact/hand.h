// A held body.
#ifndef BUNCE_HAND_H
#define BUNCE_HAND_H

#include "world/world.h"

// The velocity with which the hand would close on its goal in a sub-step: exponentially, but no
// faster than it could still stop.
INLINE Vec hand_aim(const Body *held, Vec position, double substep) {
  Vec way = vec_clamp(traits_of(held)->goal, room_for(held->radius)) - position;
  return limit_length(way / (HAND_TIME_CONSTANT + substep / 2),
                      sqrt(2 * HAND_BRAKING * HAND_ACCELERATION * length(way)));
}

// The change in velocity that it makes toward that.
static inline Vec hand_pull(const Body *held, Vec position, Vec velocity, double substep) {
  return limit_length(hand_aim(held, position, substep) - velocity, HAND_ACCELERATION * substep);
}

// Between slices: whether the hand is sweeping along, and is neither held back nor at its goal.
INLINE bool is_sweeping(const Body *held) {
  Vec aim = hand_aim(held, held->position, 0);
  return dot(held->velocity, aim) > greater(SWEEP_SPEED, SWEEP_SHARE * length(aim)) * length(aim);
}

// The inverse mass that a body has for another. A held one counts as at most a few times the
// other's mass, and more by a `leverage` for being larger.
HOT double inverse_mass_for(const Body *body, const Body *other, double leverage) {
  if (!RARELY(body->flags & HELD)) return body->inverse_mass;
  return greater(body->inverse_mass,
                 other->inverse_mass / (HAND_MASS_RATIO * greater(1, leverage)));
}

#endif
