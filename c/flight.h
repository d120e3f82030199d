// Flight: bodies move in straight lines, and impacts are resolved in order, each at its moment.
// Times here are the slice's progress (see Slice).
#ifndef BUNCE_FLIGHT_H
#define BUNCE_FLIGHT_H

#include "world.h"

// What a forecast can name besides something to meet.
enum {
  NOTHING = INT32_MIN, // before the end of the slice
  LOOK_AGAIN,          // the body has gone as far as it looked
  COME_TO_REST,        // drag has slowed it to STOP_SPEED
};

// Flies every awake body through the slice. Returns the time reached: the slice's span, unless the
// bodies lie so thickly on each other that the search was given up.
double fly(void);

// Brings the bodies to where flight left them at `time`, and puts the still ones to sleep.
void land(double time);

// Resolves the impact that a forecast named. `other` is awake, if it is a body.
void collide(Body *body, int other, double now);

INLINE Vec position_at(const Body *body, double time) {
  return body->position + body->velocity * time;
}

// The share of a velocity that drag leaves at a time: exp(-k t) = 1 - k s.
INLINE double fade_at(double time) { return greater(1 - world.drag * time, 1e-12); }

INLINE Vec true_velocity_at(const Body *body, double time) {
  if (RARELY(body->flags & STEERED)) return traits_of(body)->true_velocity;
  double fade = fade_at(time);
  return body->velocity * fade + world.gravity * (time - world.slice.lead * fade);
}

// Turns a body's path at its present position.
INLINE void bend_path(Body *body, Vec change, double now) {
  body->velocity += change;
  body->position -= change * now;
}

// From now on in this slice the body feels no gravity or drag, and its path may differ from its
// velocity.
INLINE void steer(Body *body, Vec true_velocity) {
  traits_of(body)->true_velocity = true_velocity;
  body->flags |= STEERED;
}

#endif
