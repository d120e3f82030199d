// Finding the walls and obstacles near a place or along a path.
#include "obstacle.h"

enum { DEEPEST_UNEVEN_SPLIT = 32 }; // below this the tree splits by count, which bounds the stack

// Splits at the middle of the longer side of the centres' bounds.
static void build_tree(int32_t *leaves, int count, int depth) { // NOLINT(misc-no-recursion)
  TreeNode *node = &obstacles.tree[obstacles.nodes++];
  Box centres = node->bounds = EMPTY_BOX;
  for (int i = 0; i < count; i++) {
    const Shape *shape = &obstacles.shapes[leaves[i]];
    node->bounds = box_joined(node->bounds, shape_bounds(shape));
    centres = box_joined(centres, (Box){shape->centre, shape->centre});
  }
  node->obstacle = count == 1 ? leaves[0] : NO_OBSTACLE;
  if (count > 1) {
    Vec size = centres.high - centres.low;
    int axis = size[X] > size[Y] ? X : Y, before = 0;
    for (int i = 0; i < count; i++) {
      int32_t id = leaves[i];
      if (obstacles.shapes[id].centre[axis] >= centres.low[axis] + size[axis] / 2) continue;
      leaves[i] = leaves[before];
      leaves[before++] = id;
    }
    if (before == 0 || before == count || depth > DEEPEST_UNEVEN_SPLIT) before = count / 2;
    build_tree(leaves, before, depth + 1);
    build_tree(leaves + before, count - before, depth + 1);
  }
  node->after = obstacles.nodes;
}

void obstacles_refresh(void) {
  if (!obstacles.tree_is_stale) return;
  obstacles.tree_is_stale = false;
  obstacles.nodes = 0;
  int count = 0;
  for (int id = 0; id < obstacles.ids.rows; id++) {
    if (ids_has(&obstacles.ids, id)) obstacles.leaves[count++] = id;
  }
  if (count > 0) build_tree(obstacles.leaves, count, 0);
}

int next_obstacle(Box area, int *cursor) {
  for (int index = *cursor; index < obstacles.nodes;) {
    const TreeNode *node = &obstacles.tree[index];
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

OUT_OF_LINE Meeting meet_fixed(Meeting meeting, Vec origin, Vec velocity, double radius, double now,
                               double least_speed) {
  Box room = room_for(radius);
  for (int axis = X; axis <= Y; axis++) {
    if (fabs(velocity[axis]) <= least_speed) continue;
    bool far_wall = velocity[axis] > 0;
    double limit = far_wall ? room.high[axis] : room.low[axis];
    double time = greater(now, (limit - origin[axis]) / velocity[axis]);
    if (time < meeting.time) meeting = (Meeting){time, FIRST_WALL - (axis + 2 * far_wall)};
  }

  Vec position = origin + velocity * now;
  Box swept = box_grown(box_between(position, origin + velocity * meeting.time), radius);
  for (int cursor = 0, id; (id = next_obstacle(swept, &cursor)) != NO_OBSTACLE;) {
    double time =
        now + time_to_shape(&obstacles.shapes[id], position, velocity, radius, least_speed);
    if (time < meeting.time) meeting = (Meeting){time, FIRST_OBSTACLE - id};
  }
  return meeting;
}

Nearness fixed_nearness(int other, Vec position, double radius) {
  if (other <= FIRST_OBSTACLE) {
    return shape_nearness(&obstacles.shapes[FIRST_OBSTACLE - other], position, radius);
  }
  static const Vec OUTWARD[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
  int wall = FIRST_WALL - other;
  Box room = room_for(radius);
  Vec limit = wall < BUNCE_RIGHT ? room.low : room.high;
  return (Nearness){OUTWARD[wall], dot(limit - position, OUTWARD[wall])};
}
