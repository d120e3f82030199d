// Obstacles that move by themselves: kinematic ones. Nothing acts on them.
#ifndef BUNCE_MOVERS_H
#define BUNCE_MOVERS_H

#include "world/obstacle.h"

// After a change to an obstacle's motion.
void enlist_mover(Obstacle *obstacle);

// Before a step's slices: gives each its pace. After them: drops those that have stopped.
void start_movers(double dt);
void stop_movers(void);

// Before a slice: fits the tree to all that they will cover, and wakes the bodies that they may
// reach. After it: moves them on.
void clear_the_way(void);
void advance_movers(void);

#endif
