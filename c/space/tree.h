// Finds the obstacles in an area, through a tree of bounding boxes.
#ifndef BUNCE_TREE_H
#define BUNCE_TREE_H

#include "world/obstacle.h"

// A box fits a long, slanted line badly, so a node also has a slab: the strip between two lines
// along it. A slab only widens as obstacles move.
//
// Nodes lie in the order of a depth-first walk, so a search needs no stack, and runs on from one
// tree into the next. A new obstacle is a tree of its own at the end. Trees are merged so that each
// is far larger than all that follow it: there are then few, and a large one is seldom built.
// An obstacle that goes far from its neighbours would stretch every box above it, so it leaves its
// leaf empty and comes as a new one.
typedef struct {
  Box bounds;
  Vec slab; // how far it reaches against its normal, and along it
  float normal[2];
  int32_t after;    // the first node beyond this one's subtree
  int32_t obstacle; // or NO_OBSTACLE, in a branch or where one was removed
} TreeNode;

// Two make the tree. The third is for empty leaves, which merges clear away before it runs out.
enum { NODES_PER_OBSTACLE = IS_FULL ? 3 : 2 };

typedef struct {
  TreeNode *nodes;
  int32_t *leaves; // scratch for every obstacle's id: a build uses it, and so may any search
  int count;
  int merged; // the count at the last refresh: each node beyond is a tree by itself
  int refits; // of obstacles that are not round, since it was built
  bool is_stale;
} Tree;

extern Tree tree;

// Merges what has come, or builds it all again if many have moved or gone. It must precede a
// search.
void tree_refresh(void);

// After an obstacle has been given its shape.
void tree_add(int id);

// After an obstacle's bounds have changed.
void tree_refit(const Obstacle *obstacle);

// Before an obstacle's id is released.
void tree_remove(const Obstacle *obstacle);

// The next obstacle that may reach into an area, or NO_OBSTACLE. `cursor` starts at 0.
int next_obstacle(Box area, int *cursor);

// The same for the box round a body's path. It may leave out any that lie beside the path.
int next_obstacle_along(const Body *body, Box swept, int *cursor);

#endif
