// Walls and obstacles, behind one interface. A boundary is named as in world/obstacle.h.
#ifndef BUNCE_BOUNDARY_H
#define BUNCE_BOUNDARY_H

#include "world/obstacle.h"

// The one test of whether two things act on each other. `other` is a body or a boundary.
INLINE bool may_meet(const Body *body, int other) {
  if (!is_obstacle(other)) return true;
  return !(body->flags & TRAPPED) && ids_has(&obstacles.ids, FIRST_OBSTACLE - other);
}

Nearness boundary_nearness(int boundary, Vec position, double radius);

// The restitution of a body's impact on a boundary.
double boundary_restitution(int boundary, const Body *body);

// The next boundary that a body may meet within `gap` of its edge, or NOTHING. `cursor` starts at
// 0.
int next_boundary(const Body *body, double gap, int *cursor);

// The first thing that something will meet, so far as is known.
typedef struct {
  double time;
  int other;
} Meeting;

// Brings `meeting` forward if a body's path, from the time `since` on, runs into a boundary sooner
// and faster than `least_speed`.
Meeting meet_boundary(Meeting meeting, const Body *body, double since, double least_speed);

#endif
