// Walking: a velocity that is set afresh in each slice. In all else a walker is an ordinary body.
#ifndef BUNCE_WALK_H
#define BUNCE_WALK_H

#include "world.h"

// Before the solver: points each walker at its goal. After it: keeps drag off those it left free.
void aim_walkers(void);
void launch_walkers(void);

// After a slice: stops a walker that has arrived or has made too little way.
void review_walk(Body *body);

// Whether an impact along this normal ends a walk. Meeting the ground does not.
bool walk_is_barred(Vec normal);

// Before such an impact: the walker that ran into the other, if it was not itself run into.
Body *walker_blocked(Body *a, Body *b, Vec normal, double now);

// After it: neither walks any more, and the one that was blocked stands still.
void end_walks(Body *a, Body *b, Body *blocked, double now);

#endif
