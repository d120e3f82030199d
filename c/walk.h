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

// Before such an impact: whether a body is a walker that ran into the other, rather than being run
// into. The normal points toward the other, which is NULL if it is fixed.
bool walker_is_blocked(const Body *body, const Body *other, Vec normal, double now);

// After it: the body, if there is one, walks no more, and stands still if it was blocked.
void end_walk(Body *body, bool blocked, double now);

#endif
