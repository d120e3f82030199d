// Obstacles, and the names of all that a body can meet.
#ifndef BUNCE_OBSTACLE_H
#define BUNCE_OBSTACLE_H

#include "base/geometry.h"
#include "world/world.h"

typedef struct {
  Ids ids;
  Shape *shapes; // by id
} Obstacles;

extern Obstacles obstacles;

enum { NO_OBSTACLE = -1 };

// One integer names whatever a body meets. A body is 0 or more: its slot in flight, and its id in a
// contact. The boundaries, which are the walls and the obstacles, count downward from these.
enum { FIRST_WALL = -1, FIRST_OBSTACLE = -5, NOTHING = INT32_MIN };

INLINE bool is_obstacle(int other) { return other <= FIRST_OBSTACLE; }

INLINE BunceKind kind_of(int other) {
  if (other >= 0) return BUNCE_KIND_BODY;
  return is_obstacle(other) ? BUNCE_KIND_OBSTACLE : BUNCE_KIND_WALL;
}

// From a slot or a boundary, to the id or the BunceWall that the caller knows it by.
INLINE int public_id_of(int other) {
  if (other >= 0) return world.bodies[other].id;
  return (is_obstacle(other) ? FIRST_OBSTACLE : FIRST_WALL) - other;
}

#endif
