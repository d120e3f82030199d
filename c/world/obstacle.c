#include "world/obstacle.h"

#include "base/angle.h"

Obstacles obstacles;

Shape shape_turned(const Obstacle *obstacle, double angle) {
  Shape shape = obstacle->shape;
  if (angle == 0) return shape;
  Vec turn = direction_at(angle);
  shape.centre = obstacle->pivot + turned(shape.centre - obstacle->pivot, turn);
  shape.axis = turned(shape.axis, turn);
  // Or rounding would add up, slice by slice. So near 1, this is one over the length.
  shape.axis *= 1.5 - 0.5 * dot(shape.axis, shape.axis);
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

// In a turn by a, a point at r from the pivot moves no more than r a, and keeps within r a^2 / 2 of
// its tangent. From a = 2 on, both are as wide as its circle, and the tangent is of no use.
Course course_of(const Obstacle *obstacle) {
  const Shape *shape = &obstacle->shape;
  Vec arm = shape->centre - obstacle->pivot, pace = obstacle->pace;
  double turn = lesser(2, fabs(obstacle->spin) * world.slice.duration);
  if (turn < 2) pace += quarter_turn(arm) * obstacle->spin;
  double reach = is_round(shape) ? 0 : length(shape->half); // from its centre
  return (Course){pace * world.slice.duration, length(arm) * square(turn) / 2 + reach * turn};
}

Box obstacle_bounds(const Obstacle *obstacle) {
  Box bounds = shape_bounds(&obstacle->shape);
  if (!has_movers() || !obstacle->is_moving) return bounds;
  Course course = course_of(obstacle);
  bounds = box_joined(bounds, (Box){bounds.low + course.way, bounds.high + course.way});
  return box_grown(bounds, course.swing + HAIR); // rounding may leave it a hair beyond
}
