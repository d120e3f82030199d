#include "space/tree.h"

Tree tree;

enum { DEEPEST_UNEVEN_SPLIT = 32 }; // below this the tree splits by count, which bounds the stack

// Splits at the middle of the longer side of the centres' bounds.
static void build_tree(int32_t *leaves, int count, int depth) { // NOLINT(misc-no-recursion)
  TreeNode *node = &tree.nodes[tree.count++];
  Box centres = node->bounds = EMPTY_BOX;
  for (int i = 0; i < count; i++) {
    Obstacle *obstacle = &obstacles.all[leaves[i]];
    obstacle->leaf = tree.count - 1; // the last node that holds it
    node->bounds = box_joined(node->bounds, obstacle_bounds(obstacle));
    centres = box_joined(centres, (Box){obstacle->shape.centre, obstacle->shape.centre});
  }
  node->obstacle = count == 1 ? leaves[0] : NO_OBSTACLE;
  if (count > 1) {
    Vec size = centres.high - centres.low;
    int axis = size[X] > size[Y] ? X : Y, before = 0;
    for (int i = 0; i < count; i++) {
      int32_t id = leaves[i];
      if (obstacles.all[id].shape.centre[axis] >= centres.low[axis] + size[axis] / 2) continue;
      leaves[i] = leaves[before];
      leaves[before++] = id;
    }
    if (before == 0 || before == count || depth > DEEPEST_UNEVEN_SPLIT) before = count / 2;
    build_tree(leaves, before, depth + 1);
    build_tree(leaves + before, count - before, depth + 1);
  }
  node->after = tree.count;
}

void tree_refresh(void) {
  if (!tree.is_stale) return;
  tree.is_stale = false;
  tree.count = tree.refits = 0;
  int count = 0;
  for (int id = 0; id < obstacles.ids.rows; id++) {
    if (ids_has(&obstacles.ids, id)) tree.leaves[count++] = id;
  }
  if (count > 0) build_tree(tree.leaves, count, 0);
}

static void refit(int index, const Obstacle *obstacle) { // NOLINT(misc-no-recursion)
  TreeNode *node = &tree.nodes[index], *first = node + 1;
  if (index == obstacle->leaf) {
    node->bounds = obstacle_bounds(obstacle);
    return;
  }
  refit(obstacle->leaf < first->after ? index + 1 : first->after, obstacle);
  node->bounds = box_joined(first->bounds, tree.nodes[first->after].bounds);
}

void tree_refit(const Obstacle *obstacle) {
  tree.is_stale = !IS_FULL || tree.is_stale || ++tree.refits > REFITS_TO_BUILD * tree.count;
  if (!tree.is_stale) refit(0, obstacle);
}

int next_obstacle(Box area, int *cursor) {
  ASSERT(!tree.is_stale);
  for (int index = *cursor; index < tree.count;) {
    const TreeNode *node = &tree.nodes[index];
    if (!boxes_meet(area, node->bounds)) {
      index = node->after;
    } else if (node->obstacle == NO_OBSTACLE) {
      index++;
    } else {
      *cursor = index + 1;
      return node->obstacle;
    }
  }
  return NO_OBSTACLE;
}
