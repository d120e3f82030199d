#include "base/geometry.h"

// Turning by the axis is multiplication by a complex number.
static Vec to_world(const Shape *shape, Vec a) {
  return shape->axis * a[X] + quarter_turn(shape->axis) * a[Y];
}

static Vec to_local(const Shape *shape, Vec a) {
  return (Vec){dot(shape->axis, a), cross(shape->axis, a)};
}

double time_to_meet(Vec offset, Vec velocity, double reach, double least_speed) {
  return dot(offset, velocity) > 0 ? time_to_touch(offset, velocity, reach, 0, least_speed) : NEVER;
}

Nearness shape_nearness(const Shape *shape, Vec position, double radius) {
  Vec local = to_local(shape, position - shape->centre);
  Vec inward = vec_clamp(local, (Box){-shape->half, shape->half}) - local;
  double distance = length(inward);
  if (distance > 0) {
    inward /= distance;
  } else { // inside the rectangle: measure to the nearest side, the top one if in doubt
    Vec depth = shape->half - vec_abs(local);
    int axis = depth[X] < depth[Y] ? X : Y;
    distance = -depth[axis];
    inward = ORIGIN;
    inward[axis] = local[axis] > 0 ? -1 : 1;
  }
  return (Nearness){to_world(shape, inward), distance - shape->radius - radius};
}

// The centre meets the rectangle grown by both radii. Find where it enters that with square
// corners; if it is in a corner there, only that corner's circle can be hit.
double time_to_shape(const Shape *shape, Vec position, Vec velocity, double radius,
                     double least_speed) {
  least_speed += 1e-12 * extent(velocity); // the rounding of a slide along a slanted face
  Nearness near = shape_nearness(shape, position, radius);
  // A shape is convex: a circle that is not closing on it now never will.
  if (dot(velocity, near.normal) <= least_speed) return NEVER;
  if (near.gap <= 0) return 0;

  position = to_local(shape, position - shape->centre);
  velocity = to_local(shape, velocity);
  double reach = shape->radius + radius, enter = 0, leave = NEVER;
  for (int axis = X; axis <= Y; axis++) {
    double side = shape->half[axis] + reach;
    if (velocity[axis] != 0) {
      side = copysign(side, velocity[axis]);
      enter = greater(enter, (-side - position[axis]) / velocity[axis]);
      leave = lesser(leave, (side - position[axis]) / velocity[axis]);
    } else if (fabs(position[axis]) >= side) {
      return NEVER;
    }
  }
  if (enter >= leave) return NEVER;

  Vec entry = position + velocity * enter;
  Vec corner = vec_clamp(entry, (Box){-shape->half, shape->half});
  if (any(corner == entry)) return enter;
  return time_to_meet(corner - position, velocity, reach, least_speed);
}

Box shape_bounds(const Shape *shape) {
  Vec half = vec_abs(shape->axis) * shape->half[X] +
             vec_abs(quarter_turn(shape->axis)) * shape->half[Y] + shape->radius;
  return (Box){shape->centre - half, shape->centre + half};
}

Vec any_direction(uint32_t seed) {
  seed = (seed + 1) * 0x9E3779B1U;
  seed = (seed ^ seed >> 15) * 0x85EBCA6BU;
  Vec direction = (Vec){seed >> 16, seed & 0xFFFF} - 32767.5;
  return direction / length(direction);
}
