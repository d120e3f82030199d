// Walking: a velocity that is set afresh in each slice. In all else a walker is an ordinary body.
#ifndef BUNCE_WALK_H
#define BUNCE_WALK_H

#include "world/world.h"

// Before the solver: points each walker at its goal. After it: keeps drag off those it left free.
void aim_walkers(void);
void launch_walkers(void);

// After an impact along a normal that points away from the body, at which it and the other had
// these speeds along it. Meeting the ground ends no walk; else a walker that ran into the other
// stands still, and one that was run into is knocked away.
void walker_meets(Body *body, Vec normal, double speed, double other_speed, bool other_walks,
                  double now);

// After a slice: stops a walker that has arrived or has made too little way.
void review_walk(Body *body);

#endif
