// Walls and obstacles, behind one interface. A boundary is named as in world/obstacle.h.
#ifndef BUNCE_BOUNDARY_H
#define BUNCE_BOUNDARY_H

#include "world/obstacle.h"

INLINE bool is_solid_for(const Obstacle *obstacle, Filter filter) {
  return !IS_FULL || (!obstacle->is_sensor && filters_agree(obstacle->filter, filter));
}

HOT bool bodies_may_meet(const Body *a, const Body *b) {
  return !is_heaped(a) && !is_heaped(b) && filters_agree(filter_of(a), filter_of(b));
}

// The one test of whether two things act on each other. `other` is a body's id or a boundary.
HOT bool may_meet(const Body *body, int other) {
  if (other >= 0) return bodies_may_meet(body, body_with_id(other));
  if (!is_obstacle(other)) return true;
  return !(body->flags & TRAPPED) && ids_has(&obstacles.ids, FIRST_OBSTACLE - other) &&
         is_solid_for(obstacle_at(other), filter_of(body));
}

// Between slices.
Nearness boundary_nearness(int boundary, Vec position, double radius);

// A boundary as a circle finds it, some seconds into the slice.
typedef struct {
  Nearness near;
  Vec velocity;
} Surface;

Surface boundary_surface(int boundary, Vec position, double radius, double time);

// The same for many circles at one time. Turning a shape is costly, so the last one is kept.
typedef struct {
  double time;
  const Obstacle *posed; // NULL at first
  Shape shape;
} Moment;

// An initialiser would also clear the shape, by a call out of wasm.
INLINE void moment_start(Moment *moment, double time) {
  moment->time = time;
  moment->posed = NULL;
}

Surface surface_at(Moment *moment, int boundary, Vec position, double radius);

INLINE bool is_ring_boundary(int other) {
  return is_obstacle(other) && is_ring(&obstacle_at(other)->shape);
}

// How a circle goes round the inside of a ring. Against any other surface both are 0.
typedef struct {
  double speed;     // px/s along it
  double curvature; // 1/px, of the way that its centre takes
} Circling;

Circling circling_in(Moment *moment, int boundary, Vec position, Vec velocity);

// Whether a contact with it changes within a slice, by more than a body's own straight path says.
INLINE bool is_restless(int other) { return is_moving(other) || is_ring_boundary(other); }

// Of a body against a boundary.
double boundary_restitution(int boundary, const Body *body);
double boundary_friction(int boundary, const Body *body);

// The next boundary that a body may meet within `gap` of its edge, or NOTHING. `cursor` starts at
// 0.
int next_boundary(const Body *body, double gap, int *cursor);

// The first thing that something will meet, so far as is known.
typedef struct {
  double time;
  int other;
} Meeting;

// A tie goes to the lower name, so that the shape of the tree decides nothing.
void keep_sooner(Meeting *meeting, double time, int boundary);

// Brings `meeting` forward if a body's path runs into a wall sooner, and faster than `least_speed`.
void meet_walls(Meeting *meeting, const Body *body, double least_speed);

// The same for the obstacles that lie ahead at the time `now`, of a path that began at `since`. The
// filter is the body's, or a probe's.
void meet_obstacles(Meeting *meeting, const Body *body, Filter filter, double since, double now,
                    double least_speed);

#endif
