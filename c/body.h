// Changes to one body from outside a step.
#ifndef BUNCE_BODY_H
#define BUNCE_BODY_H

#include "world.h"

// Wakes a body, and gives whatever was stuck another chance to settle.
void body_disturb(Body *body);

// A new velocity, from a throw or a write. It ends a walk, and the press of a hand or a jam.
void body_set_velocity(Body *body, Vec velocity);

// Wakes a body and puts it at a point, or as near as the walls allow. It may now overlap others.
void body_place(Body *body, Vec position);

// Frees a body's id and slot, and wakes nothing.
void body_erase(Body *body);

void body_set_spin(Body *body, double spin);
void body_set_angle(Body *body, double angle);

#endif
