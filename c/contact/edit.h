// Changes to bodies by the caller or between slices, and what they mean for those around.
#ifndef BUNCE_EDIT_H
#define BUNCE_EDIT_H

#include "world/obstacle.h"

// Wakes a body, and has it prove again that it is at rest.
void body_rouse(Body *body);

// The same, after a change to what is around it: it looks again for contacts and for room.
void body_unsettle(Body *body);

// The same, where it may now overlap something.
void body_disturb(Body *body);

// Does that to the bodies that an obstacle touches, before it changes and again after.
void disturb_around(const Obstacle *obstacle);

// A new velocity, from a throw or a write. It ends a walk.
void body_set_velocity(Body *body, Vec velocity);

// Takes the hand off a held body.
void body_let_go(Body *body);

// Ends a body's contacts, and unsettles those that it had them with.
void body_lift_out(Body *body);

// Puts a body at a point, or as near as the walls allow. It may now overlap others. It keeps its
// contacts, and their loads, only if it has hardly moved.
void body_place(Body *body, Vec position);

// Shifts a body along with a boundary. It keeps its contacts, which are riding too.
void body_carry(Body *body, int boundary, Vec shift);

// Frees a body's id and slot, and wakes nothing.
void body_erase(Body *body);

// Has the watch look at the bodies that a sensor covers, or will in this slice, asleep or not.
void note_all_near(const Obstacle *sensor);

#endif
