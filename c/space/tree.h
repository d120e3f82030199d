// Finds the obstacles in an area, through a tree of bounding boxes.
#ifndef BUNCE_TREE_H
#define BUNCE_TREE_H

#include "world/obstacle.h"

// Nodes lie in the order of a depth-first walk, so a search needs no stack.
typedef struct {
  Box bounds;
  int32_t after;    // the first node beyond this one's subtree
  int32_t obstacle; // or NO_OBSTACLE, in a branch
} TreeNode;

typedef struct {
  TreeNode *nodes;
  int32_t *leaves; // scratch for building it
  int count;
  int refits; // since it was built
  bool is_stale;
} Tree;

extern Tree tree;

// Builds the tree again if obstacles have come or gone. It must precede a search.
void tree_refresh(void);

// After an obstacle's bounds have changed.
void tree_refit(const Obstacle *obstacle);

// The next obstacle whose bounds meet an area, or NO_OBSTACLE. `cursor` starts at 0.
int next_obstacle(Box area, int *cursor);

#endif
