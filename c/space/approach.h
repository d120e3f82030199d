// When a body's path meets an obstacle, which may be moving. Times are the slice's progress.
#ifndef BUNCE_APPROACH_H
#define BUNCE_APPROACH_H

#include "world/obstacle.h"

// The first time from `since` on at which they close faster than `least_speed`. One that is later
// than `until` may be given as NEVER.
double time_to_obstacle(const Obstacle *obstacle, const Body *body, double since, double until,
                        double least_speed);

#endif
