// Watches the areas that a body passes through with no impact: sensors, and the box itself.
#ifndef BUNCE_AREAS_H
#define BUNCE_AREAS_H

#include "world/notices.h"

// A straight piece of a body's path, in the slice's progress.
void watch_path(const Body *body, double since, double until);

// Between slices: the same for where it stands, and whether it has left the box.
void watch_place(const Body *body);

bool is_in_sensor(const Body *body, int boundary);

#endif
