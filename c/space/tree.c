#include "space/tree.h"

Tree tree;

enum { DEEPEST_UNEVEN_SPLIT = 32 }; // below this the tree splits by count, which bounds the stack

static Obstacle *obstacle_in(const int32_t *leaves, int index) {
  return &obstacles.all[leaves[index]];
}

INLINE Vec normal_of(const TreeNode *node) { return (Vec){node->normal[X], node->normal[Y]}; }

// Half of a shape's length, as a vector that points down or to the right.
static Vec stroke_of(const Shape *shape) {
  if (!IS_FULL || is_ring(shape)) return ORIGIN;
  Vec stroke = lengthwise(shape) * shape->half[long_axis_of(shape)];
  return stroke[X] + 2 * stroke[Y] < 0 ? -stroke : stroke; // no usual slope is near that divide
}

static void widen_slab(TreeNode *node, const Obstacle *obstacle) {
  const Shape *shape = &obstacle->shape;
  Vec normal = normal_of(node), seen = {dot(shape->axis, normal), cross(shape->axis, normal)};
  double half = is_ring(shape) ? shape->ring : dot(vec_abs(seen), shape->half) + shape->radius;
  double way = 0, middle = dot(shape->centre, normal);
  if (obstacle->is_moving) {
    Course course = course_of(obstacle);
    way = dot(course.way, normal);
    half += course.swing;
  }
  half += ROUNDING + 1e-6 * half; // the normal is in floats, and so not quite of length 1
  Vec reach = (Vec){-middle, middle} + vec_max((Vec){-way, way}, ORIGIN) + half;
  node->slab = vec_max(node->slab, reach);
}

// Along its longest obstacle.
static void fit_slab(TreeNode *node, const int32_t *leaves, int count) {
  Vec longest = ORIGIN;
  for (int i = 0; i < count; i++) {
    Vec stroke = stroke_of(&obstacle_in(leaves, i)->shape);
    if (dot(stroke, stroke) > dot(longest, longest)) longest = stroke;
  }
  // The box says it all of an upright line, and nearly all of many short ones.
  bool is_slanted = !any(vec_abs(longest) < ROUNDING) &&
                    2 * length(longest) > SLAB_SHARE * extent(node->bounds.high - node->bounds.low);
  Vec normal = is_slanted ? quarter_turn(longest) / length(longest) : ORIGIN;
  node->normal[X] = (float)normal[X];
  node->normal[Y] = (float)normal[Y];
  node->slab = both(is_slanted ? -INFINITY : INFINITY);
  for (int i = 0; is_slanted && i < count; i++) widen_slab(node, obstacle_in(leaves, i));
}

// Where an obstacle lies, and which way.
static Quad key_of(const Obstacle *obstacle) {
  return quad_of(obstacle->shape.centre, stroke_of(&obstacle->shape));
}

// Splits at the middle of the lane in which their keys differ most. Returns how many come first.
static int partition(int32_t *leaves, int count) {
  Quad low = all(INFINITY), high = -low;
  for (int i = 0; i < count; i++) {
    Quad key = key_of(obstacle_in(leaves, i));
    low = quad_min(low, key);
    high = quad_max(high, key);
  }
  int widest = 0, before = 0;
  for (int lane = 1; lane < 4; lane++) {
    if ((high - low)[lane] > (high - low)[widest]) widest = lane;
  }
  for (int i = 0; i < count; i++) {
    if (key_of(obstacle_in(leaves, i))[widest] >= (low + high)[widest] / 2) continue;
    int32_t id = leaves[i];
    leaves[i] = leaves[before];
    leaves[before++] = id;
  }
  return before;
}

// A leaf's yard is its parent's box, and as much again each way.
static void fence_in(const TreeNode *child, Box parent) {
  if (child->obstacle == NO_OBSTACLE) return;
  obstacles.all[child->obstacle].yard = box_grown(parent, extent(parent.high - parent.low));
}

static void build_tree(int32_t *leaves, int count, int depth) { // NOLINT(misc-no-recursion)
  TreeNode *node = &tree.nodes[tree.count++];
  node->bounds = EMPTY_BOX;
  for (int i = 0; i < count; i++) {
    obstacle_in(leaves, i)->leaf = tree.count - 1; // the last node that holds it
    node->bounds = box_joined(node->bounds, obstacle_bounds(obstacle_in(leaves, i)));
  }
  if (IS_FULL) fit_slab(node, leaves, count);
  node->obstacle = count == 1 ? leaves[0] : NO_OBSTACLE;
  if (count > 1) {
    int before = partition(leaves, count);
    if (before == 0 || before == count || depth > DEEPEST_UNEVEN_SPLIT) before = count / 2;
    build_tree(leaves, before, depth + 1);
    build_tree(leaves + before, count - before, depth + 1);
    if (IS_FULL) fence_in(node + 1, node->bounds);
    if (IS_FULL) fence_in(&tree.nodes[node[1].after], node->bounds);
  } else if (IS_FULL) {
    obstacle_in(leaves, 0)->yard = box_around(ORIGIN, INFINITY); // unless it has a parent
  }
  node->after = tree.count;
}

static void build_all(void) {
  tree.is_stale = false;
  tree.count = tree.refits = 0;
  int count = 0;
  for (int id = 0; id < obstacles.ids.rows; id++) {
    if (ids_has(&obstacles.ids, id)) tree.leaves[count++] = id;
  }
  if (count > 0) build_tree(tree.leaves, count, 0);
}

INLINE int node_capacity(void) { return NODES_PER_OBSTACLE * obstacles.ids.capacity; }

void tree_add(int id) {
  tree.is_stale = !IS_FULL || tree.is_stale || tree.count == node_capacity();
  if (!tree.is_stale) build_tree(&id, 1, 0);
}

INLINE bool outweighs_the_rest(int root) {
  int after = tree.nodes[root].after;
  return after - root > TREE_RATIO * (tree.count - after);
}

// Makes one of the newest trees, if they have grown too large for the one before them.
static void merge_newest(void) {
  int root = 0, count = 0;
  while (root < tree.count && outweighs_the_rest(root)) root = tree.nodes[root].after;
  for (const TreeNode *node = tree.nodes + root; node < tree.nodes + tree.count; node++) {
    if (node->obstacle != NO_OBSTACLE) tree.leaves[count++] = node->obstacle;
  }
  tree.count = root;
  tree.is_stale = root + 2 * count - 1 > node_capacity();
  if (count > 0 && !tree.is_stale) build_tree(tree.leaves, count, 0);
}

void tree_refresh(void) {
  if (IS_FULL && !tree.is_stale && tree.merged < tree.count) merge_newest();
  if (tree.is_stale) build_all();
  if (IS_FULL) tree.merged = tree.count;
}

static void refit(int index, const Obstacle *obstacle) { // NOLINT(misc-no-recursion)
  TreeNode *node = &tree.nodes[index], *first = node + 1;
  if (isfinite(node->slab[0])) widen_slab(node, obstacle);
  if (index == obstacle->leaf) {
    node->bounds = obstacle_bounds(obstacle);
    return;
  }
  refit(obstacle->leaf < first->after ? index + 1 : first->after, obstacle);
  node->bounds = box_joined(first->bounds, tree.nodes[first->after].bounds);
}

// Its yard keeps a peg among its neighbours. A long obstacle can cross many of them within its own,
// and slabs only widen, so those wear the tree.
void tree_refit(const Obstacle *obstacle) {
  if (IS_FULL) tree.refits += !is_round(&obstacle->shape);
  tree.is_stale = !IS_FULL || tree.is_stale || tree.refits > REFITS_TO_BUILD * tree.count;
  if (tree.is_stale) return;
  if (!box_holds(obstacle->yard, obstacle->shape.centre)) {
    tree_remove(obstacle);
    tree_add((int)(obstacle - obstacles.all));
    return;
  }
  int root = obstacle->leaf < tree.merged ? 0 : obstacle->leaf;
  while (tree.nodes[root].after <= obstacle->leaf) root = tree.nodes[root].after;
  refit(root, obstacle);
}

// Its leaf is left empty, until half of them are. A tree of n leaves has 2 n - 1 nodes.
void tree_remove(const Obstacle *obstacle) {
  tree.is_stale = !IS_FULL || tree.is_stale || 4 * (obstacles.ids.count - 1) <= tree.count;
  if (!tree.is_stale) tree.nodes[obstacle->leaf].obstacle = NO_OBSTACLE;
}

INLINE bool meets_slab(Box area, const TreeNode *node) {
  Vec from = area.low * normal_of(node), to = area.high * normal_of(node);
  Vec low = vec_min(from, to), high = vec_max(from, to);
  return !any((Vec){-high[X] - high[Y], low[X] + low[Y]} > node->slab);
}

// Whether an area lies all inside the circle of the ring at a leaf, or all outside it. The bounds
// are larger than the ring by as much as its centre can be from theirs.
INLINE bool misses_ring(Box area, const TreeNode *leaf) {
  Box bounds = leaf->bounds;
  double ring = obstacles.all[leaf->obstacle].shape.ring;
  Vec middle = (bounds.low + bounds.high) / 2;
  Vec margin = (bounds.high - bounds.low) / 2 - ring;
  double play = margin[X] + margin[Y] + ROUNDING; // no less than its length
  Vec nearest = vec_clamp(middle, area) - middle;
  Vec furthest = vec_max(area.high - middle, middle - area.low);
  return dot(furthest, furthest) < square(greater(0, ring - play)) ||
         dot(nearest, nearest) > square(ring + play);
}

// Whether a box lies wholly to one side of the strip that a body sweeps: seen along the strip's
// normal, its middle is further off than it is wide.
INLINE bool is_beside(const Body *body, Box box) {
  Vec normal = quarter_turn(body->velocity), middle = (box.low + box.high) / 2;
  Vec half = box.high - middle + body->radius + 2 * ROUNDING;
  return fabs(dot(normal, middle - body->position)) > dot(vec_abs(normal), half);
}

INLINE int next_in(Box area, const Body *body, int *cursor) {
  ASSERT(!tree.is_stale);
  for (int index = *cursor; index < tree.count;) {
    const TreeNode *node = &tree.nodes[index];
    if (!boxes_meet(area, node->bounds) || (IS_FULL && !meets_slab(area, node)) ||
        (body && is_beside(body, node->bounds))) {
      index = node->after;
    } else if (node->obstacle == NO_OBSTACLE ||
               (is_ring(&obstacles.all[node->obstacle].shape) && misses_ring(area, node))) {
      index++;
    } else {
      *cursor = index + 1;
      return node->obstacle;
    }
  }
  return NO_OBSTACLE;
}

int next_obstacle(Box area, int *cursor) { return next_in(area, NULL, cursor); }

int next_obstacle_along(const Body *body, Box swept, int *cursor) {
  bool fits_well = !IS_FULL || any(swept.high - swept.low <= 4 * body->radius); // short, or level
  return fits_well ? next_obstacle(swept, cursor) : next_in(swept, body, cursor);
}
