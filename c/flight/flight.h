// Flight: bodies move along their paths, and impacts are resolved in order, each at its moment.
// Times here are the slice's progress (see Slice).
#ifndef BUNCE_FLIGHT_H
#define BUNCE_FLIGHT_H

#include "world/obstacle.h"
#include "world/path.h"

// What a forecast can name, besides something to meet or NOTHING before the end of the leg.
enum {
  LOOK_AGAIN = NOTHING + 1, // the body has gone as far as it looked
  COME_TO_REST,             // drag has slowed it to the stop speed
};

// Flies every awake body through the slice. Returns the time reached: the slice's span, unless the
// bodies lie so thickly on each other that the search was given up, and there are no movers.
double fly(void);

// Brings the bodies to where flight left them at `time`, and puts the still ones to sleep.
void land(double time);

// Resolves the impact that a forecast named. `other` is awake, if it is a body.
void collide(Body *body, int other, double now);

// Keeps a body where it is for the rest of the slice. It keeps its velocity, less what the fall
// that it misses would have given it.
void halt(Body *body, double now);

// A moving obstacle cannot be halted. A body in its way that can have no more impacts is shoved:
// for the rest of the slice it goes where boundaries push it, and through other bodies. If that too
// has no end it is crushed, and moving obstacles pass through it.
void shove(Body *body, int boundary, double now);

INLINE bool is_shoved(const Body *body) { return has_movers() && body->strikes >= SHOVED; }

#endif
