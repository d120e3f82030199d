// Within a slice every body moves along a straight path, position + velocity * time, which each
// impact bends. Times here are the slice's progress (see Slice).
//
// A free body's path is the chord of its arc, so its true velocity follows from it. A STEERED body
// has been given a path, by the solver or by a surface that it presses on, and beside that the
// velocity with which it will end the slice.
#ifndef BUNCE_PATH_H
#define BUNCE_PATH_H

#include "world/world.h"

INLINE Vec position_at(const Body *body, double time) {
  return body->position + body->velocity * time;
}

HOT Box swept_by(const Body *body, double from, double until) {
  return box_grown(box_between(position_at(body, from), position_at(body, until)), body->radius);
}

// The share of a velocity that drag leaves at a time: exp(-k t) = 1 - k s.
INLINE double fade_at(double time) { return greater(1 - world.drag * time, 1e-12); }

// By how much a free body's true velocity exceeds that along its chord.
INLINE Vec fall_at(Vec pull, double time) {
  return pull * (time - world.slice.lead * fade_at(time));
}

INLINE Vec free_velocity_at(const Body *body, Vec pull, double time) {
  return body->velocity * fade_at(time) + fall_at(pull, time);
}

// A steered body counts as having had all of its support at the start of the slice, and as falling
// freely since. So all bodies fall alike, and an impact keeps the sum of kinetic and potential
// energy whichever of them it lifts.
HOT Vec true_velocity_at(const Body *body, double time) {
  if (!(body->flags & STEERED)) return free_velocity_at(body, pull_on(body), time);
  return traits_of(body)->final_velocity - pull_on(body) * (world.slice.span - time);
}

// Turns a body's path at its present position.
HOT void bend_path(Body *body, Vec change, double now) {
  body->velocity += change;
  body->position -= change * now;
}

HOT void steer(Body *body, Vec final_velocity) {
  traits_of(body)->final_velocity = final_velocity;
  body->flags |= STEERED;
}

// Lets the path and the velocity of a body in flight be changed apart.
HOT void take_over(Body *body) { steer(body, true_velocity_at(body, world.slice.span)); }

#endif
