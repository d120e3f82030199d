#include "world/obstacle.h"

#include "base/angle.h"

Obstacles obstacles;

Shape shape_turned(const Obstacle *obstacle, double angle) {
  Shape shape = obstacle->shape;
  if (angle == 0) return shape;
  Vec turn = direction_at(angle);
  shape.centre = obstacle->pivot + turned(shape.centre - obstacle->pivot, turn);
  shape.axis = turned(shape.axis, turn);
  shape.axis /= length(shape.axis); // or rounding would add up, slice by slice
  return shape;
}

Shape shape_at(const Obstacle *obstacle, double time) {
  if (!has_movers() || !obstacle->is_moving) return obstacle->shape;
  Shape shape = shape_turned(obstacle, obstacle->spin * time);
  shape.centre += obstacle->pace * time;
  return shape;
}

Vec surface_velocity(const Obstacle *obstacle, Vec point, double time) {
  Vec arm = point - (obstacle->pivot + obstacle->pace * time);
  return limit_length(obstacle->pace + quarter_turn(arm) * obstacle->spin, BUNCE_MAX_SPEED);
}

// A point moves no further than its arc is long, nor than across its circle.
double swing_of(const Obstacle *obstacle) {
  const Shape *shape = &obstacle->shape;
  double reach =
      length(shape->centre - obstacle->pivot) + (is_round(shape) ? 0 : length(shape->half));
  return reach * lesser(2, fabs(obstacle->spin) * world.slice.duration);
}

Box obstacle_bounds(const Obstacle *obstacle) {
  Box bounds = shape_bounds(&obstacle->shape);
  if (!has_movers() || !obstacle->is_moving) return bounds;
  Vec way = obstacle->pace * world.slice.duration;
  bounds = box_joined(bounds, (Box){bounds.low + way, bounds.high + way});
  return box_grown(bounds, swing_of(obstacle) + HAIR); // rounding may leave it a hair beyond
}
