// The box round a long, slanted obstacle holds far more bodies than lie near it. So a search goes
// along it piece by piece, and may find a body twice.
#ifndef BUNCE_PIECES_H
#define BUNCE_PIECES_H

#include "world/obstacle.h"

// Enough that the box of each is not much wider than the obstacle is thick. They decide whom a
// moving one wakes, so nothing else in the world may have a say in their number.
INLINE int count_pieces(const Shape *shape) {
  if (!IS_FULL || is_ring(shape)) return 1;
  int along = long_axis_of(shape);
  double slant = lesser(fabs(shape->axis[X]), fabs(shape->axis[Y])) * 2 * shape->half[along];
  double thickness = 2 * (shape->half[!along] + shape->radius);
  return (int)clamp(slant / (thickness + CAST_PIECE), 1, MOST_PIECES);
}

// All that one of them covers in this slice.
INLINE Box piece_bounds(const Obstacle *obstacle, int index, int count) {
  if (count == 1) return obstacle_bounds(obstacle);
  Obstacle piece = *obstacle;
  Shape *shape = &piece.shape;
  int along = long_axis_of(shape);
  Vec direction = lengthwise(shape);
  shape->half[along] /= count;
  shape->centre += direction * shape->half[along] * (double)(2 * index + 1 - count);
  return obstacle_bounds(&piece);
}

#endif
