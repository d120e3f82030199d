// Changes to one body from outside a step.
#ifndef BUNCE_BODY_H
#define BUNCE_BODY_H

#include "world.h"

// Wakes a body and puts it at a point, or as near as the walls allow. It may now overlap others.
void body_place(Body *body, Vec position);

// Frees a body's id and slot, and wakes nothing.
void body_erase(Body *body);

void body_set_spin(Body *body, double spin);
void body_set_angle(Body *body, double angle);

#endif
