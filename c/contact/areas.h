// Watches the areas that a body passes through with no impact: sensors, and the box itself.
#ifndef BUNCE_AREAS_H
#define BUNCE_AREAS_H

#include "world/notices.h"

// These note the sensors that a straight piece of a body's path reaches, and its entry into the
// box. Times are the slice's progress.
void watch_sensors(const Body *body, double since, double until);
void watch_entry(const Body *body, double since, double until);

// Between slices: the same for where it stands, and whether it has left the box.
void watch_place(const Body *body);

bool is_in_sensor(const Body *body, int boundary);

#endif
