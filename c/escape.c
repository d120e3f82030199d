// The way out, for a body that obstacles cover.
#include "grid.h"
#include "obstacle.h"

#define SNUG 0.1 // of the radius: a place where a body overlaps less than this counts as open

enum { PUSHES = 4, DIRECTIONS = 16 };

OUT_OF_LINE double push_out_of_obstacles(Vec *position, double radius) {
  double deepest = 0;
  grid.scanned += 4; // so that this counts toward the bound on easing's work
  Box area = box_grown((Box){*position, *position}, radius);
  for (int cursor = 0, id; (id = next_obstacle(area, &cursor)) != NO_OBSTACLE;) {
    Nearness near = shape_nearness(&obstacles.shapes[id], *position, radius);
    if (near.gap >= 0) continue;
    deepest = greater(deepest, -near.gap);
    *position += near.normal * near.gap;
  }
  *position = vec_clamp(*position, room_for(radius));
  return deepest;
}

// The nearest way, unless that leads into a wall or another obstacle. Then, as between the rows of
// a list, the nearest open place on rings that grow until they leave the box.
Vec way_out_of_obstacles(Vec position, double radius) {
  Vec nearest = position;
  for (int push = 0; push < PUSHES; push++) {
    if (push_out_of_obstacles(&nearest, radius) < SNUG * radius && push > 0)
      return nearest - position;
  }
  const Vec turn = {0.9238795325112867, 0.3826834323650898}; // a sixteenth, as a complex number
  for (Vec way = {0, -radius / 2}; extent(way) < extent(world.size); way *= 1.2) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      Vec place = vec_clamp(position + way, room_for(radius));
      if (push_out_of_obstacles(&place, radius) < SNUG * radius) return place - position;
      way = way * turn[X] + quarter_turn(way) * turn[Y];
    }
  }
  return ORIGIN;
}
