// Obstacles, and the names of all that a body can meet.
#ifndef BUNCE_OBSTACLE_H
#define BUNCE_OBSTACLE_H

#include "base/geometry.h"
#include "world/world.h"

typedef struct {
  Shape shape; // within a slice: where it was at the start
  Filter filter;
  bool is_sensor;
  bool is_moving;               // only within a step, so that a query finds it standing still
  bool is_mover;                // it is in obstacles.movers
  int32_t leaf;                 // its node in the tree
  double restitution, friction; // negative: the body's
  double spin, angle;
  Vec pivot, velocity;
  Vec sweep; // px that it has yet to cover, besides
  Vec pace;  // px/s from both, in this step
  Box yard;  // where its centre may go and keep its leaf
} Obstacle;

typedef struct {
  Ids ids;
  Obstacle *all;   // by id
  int32_t *movers; // ids: each that moves, and perhaps some that did since the last step
  int mover_count;
} Obstacles;

extern Obstacles obstacles;

enum { NO_OBSTACLE = -1 };

// One integer names whatever a body meets. A body is 0 or more: its slot in flight, and its id in a
// contact. The boundaries, which are the walls and the obstacles, count downward from these.
enum { FIRST_WALL = -1, FIRST_OBSTACLE = -5, NOTHING = INT32_MIN };

INLINE bool is_obstacle(int other) { return other <= FIRST_OBSTACLE; }

INLINE Obstacle *obstacle_at(int boundary) { return &obstacles.all[FIRST_OBSTACLE - boundary]; }
INLINE Obstacle *mover_at(int index) { return &obstacles.all[obstacles.movers[index]]; }
INLINE bool has_movers(void) { return IS_FULL && RARELY(obstacles.mover_count > 0); }

// Whether a search along a long way pays for going in parts.
INLINE bool has_many_obstacles(void) {
  return IS_FULL && obstacles.ids.count > FEW_BODIES * CROWD_SCALE;
}

INLINE bool is_moving(int other) {
  return has_movers() && is_obstacle(other) && obstacle_at(other)->is_moving;
}

// The far fence of an open side stops bodies, but to the caller it is nothing.
INLINE bool is_open_side(int other) {
  return IS_FULL && RARELY(world.open_sides) && other < 0 && !is_obstacle(other) &&
         world.open_sides >> (FIRST_WALL - other) & 1;
}

HOT BunceKind kind_of(int other) {
  if (other >= 0) return BUNCE_KIND_BODY;
  return is_obstacle(other) ? BUNCE_KIND_OBSTACLE : BUNCE_KIND_WALL;
}

// From a slot or a boundary, to the id or the BunceWall that the caller knows it by.
HOT int public_id_of(int other) {
  if (other >= 0) return world.bodies[other].id;
  return (is_obstacle(other) ? FIRST_OBSTACLE : FIRST_WALL) - other;
}

// From a public id, to the name in a contact.
INLINE int name_of(BunceKind kind, int id) {
  if (kind == BUNCE_KIND_BODY) return id;
  return (kind == BUNCE_KIND_OBSTACLE ? FIRST_OBSTACLE : FIRST_WALL) - id;
}

// Whether it has anywhere to go in the next step.
INLINE bool will_move(const Obstacle *obstacle) {
  return !is_zero(obstacle->velocity) || !is_zero(obstacle->sweep) || obstacle->spin != 0;
}

// Whether its spin changes the room that it takes up.
INLINE bool swings(const Obstacle *obstacle) {
  const Shape *shape = &obstacle->shape;
  return obstacle->spin != 0 && !(is_round(shape) && is_zero(shape->centre - obstacle->pivot));
}

// Turned about its pivot.
Shape shape_turned(const Obstacle *obstacle, double angle);

// These two take a time in seconds from the start of the slice.
Shape shape_at(const Obstacle *obstacle, double time);
Vec surface_velocity(const Obstacle *obstacle, Vec point, double time);

// In this slice, each point of a moving obstacle stays within `swing` of the same straight `way`.
typedef struct {
  Vec way;
  double swing;
} Course;

Course course_of(const Obstacle *obstacle);

// All that it covers in this slice.
Box obstacle_bounds(const Obstacle *obstacle);

#endif
