// Fixed things: the four walls, and obstacles in a tree of bounding boxes.
#ifndef BUNCE_OBSTACLE_H
#define BUNCE_OBSTACLE_H

#include "geometry.h"
#include "world.h"

// Nodes lie in the order of a depth-first walk, so a search needs no stack.
typedef struct {
  Box bounds;
  int32_t after;    // the first node beyond this one's subtree
  int32_t obstacle; // or NO_OBSTACLE, in a branch
} TreeNode;

enum { NO_OBSTACLE = -1 };

typedef struct {
  Ids ids;
  Shape *shapes; // by id
  TreeNode *tree;
  int32_t *leaves; // scratch for building it
  int nodes;
  bool tree_is_stale;
} Obstacles;

extern Obstacles obstacles;

// Builds the tree again if an obstacle has changed. It must precede the calls below.
void obstacles_refresh(void);

// The next obstacle whose bounds meet an area, or NO_OBSTACLE. `cursor` starts at 0.
int next_obstacle(Box area, int *cursor);

// The first thing that something will meet, so far as is known.
typedef struct {
  double time;
  int other;
} Meeting;

// Brings `meeting` forward if a circle on the path origin + velocity * time meets a wall or an
// obstacle sooner, from `now` on and faster than `least_speed`.
Meeting meet_fixed(Meeting meeting, Vec origin, Vec velocity, double radius, double now,
                   double least_speed);

// `other` is a wall or an obstacle.
Nearness fixed_nearness(int other, Vec position, double radius);

// Moves a circle out of each obstacle that it overlaps, in turn. Returns the deepest overlap.
double push_out_of_obstacles(Vec *position, double radius);

// The shift that would bring a covered circle into the open, or none if there is no such place.
Vec way_out_of_obstacles(Vec position, double radius);

#endif
