#include "base/geometry.h"

#include "tuning.h"

static Vec to_local(const Shape *shape, Vec a) {
  return (Vec){dot(shape->axis, a), cross(shape->axis, a)};
}

double time_to_meet(Vec offset, Vec velocity, double reach, double least_speed) {
  return dot(offset, velocity) > 0 ? time_to_touch(offset, velocity, reach, 0, least_speed) : NEVER;
}

// Whether an arc lies in this direction from its centre.
static bool spans(const Shape *arc, Vec local) {
  return cross(arc->tip, (Vec){local[X], fabs(local[Y])}) <= 0;
}

static bool is_within(const Shape *arc, Vec local) {
  return length(local) <= arc->ring && spans(arc, local);
}

bool is_within_arc(const Shape *arc, Vec point) {
  return is_within(arc, to_local(arc, point - arc->centre));
}

bool is_off_corner(const Shape *shape, Vec point) {
  return !any(vec_abs(to_local(shape, point - shape->centre)) < shape->half + SEAM);
}

static Vec nearest_on_arc(const Shape *arc, Vec local) {
  if (is_zero(local) || !spans(arc, local)) {
    return (Vec){arc->tip[X], copysign(arc->tip[Y], local[Y])};
  }
  local /= extent(local); // first, lest its square underflow
  return local * (arc->ring / length(local));
}

Nearness shape_nearness(const Shape *shape, Vec position, double radius) {
  Vec local = to_local(shape, position - shape->centre);
  Vec inward = (is_ring(shape) ? nearest_on_arc(shape, local)
                               : vec_clamp(local, (Box){-shape->half, shape->half})) -
               local;
  double distance = length(inward);
  if (distance > 0) {
    inward /= distance;
  } else if (is_ring(shape)) {
    inward = local / shape->ring;
  } else { // inside the rectangle: measure to the nearest side, the top one if in doubt
    Vec depth = shape->half - vec_abs(local);
    int axis = depth[X] < depth[Y] ? X : Y;
    distance = -depth[axis];
    inward = ORIGIN;
    inward[axis] = local[axis] > 0 ? -1 : 1;
  }
  return (Nearness){turned(inward, shape->axis), distance - shape->radius - radius};
}

// In the arc's own frame. A circle meets one of its tips, its outside, or its inside: that is where
// the centre's path leaves the circle that it has room in, at the later root of the same quadratic.
static double time_to_arc(const Shape *arc, Vec position, Vec velocity, double radius,
                          double least_speed) {
  double time = NEVER, distance = length(position), a = dot(velocity, velocity);
  for (int side = -1; side <= 1 && !is_round(arc); side += 2) {
    Vec tip = arc->tip * (Vec){1, side};
    time = lesser(time, time_to_meet(tip - position, velocity, radius, least_speed));
  }
  if (distance > arc->ring) {
    double outside = time_to_meet(-position, velocity, arc->ring + radius, least_speed);
    if (outside < time && spans(arc, position + velocity * outside)) time = outside;
  }
  if (radius > arc->ring || a <= square(least_speed)) return time;
  double room = greater(arc->ring - radius, HAIR); // at the very centre there is no normal
  double discriminant = a * square(room) - square(cross(position, velocity));
  // From within, there is always a root ahead: a path along the inside bends into it, and one that
  // rounding has left beyond it meets it at once.
  bool must_meet = is_within(arc, position);
  // A path that comes in along the tangent at a tip only grazes the tip, and rounding may put its
  // own root on either side of that. So it meets the inside 10^-5 radians further on.
  double graze = (square(least_speed) + 1e-10 * a) * square(room);
  if (must_meet || discriminant > -graze) discriminant = greater(discriminant, graze);
  double inside = (sqrt(discriminant) - dot(position, velocity)) / a; // NaN if it misses
  if (must_meet) inside = greater(0, inside);
  return within(inside, 0, time) && spans(arc, position + velocity * inside) ? inside : time;
}

// The centre meets the rectangle grown by both radii. Find where it enters that with square
// corners; if it is in a corner there, only that corner's circle can be hit.
double time_to_shape(const Shape *shape, Vec position, Vec velocity, double radius,
                     double least_speed) {
  least_speed += 1e-12 * extent(velocity); // the rounding of a slide along a slanted face
  Nearness near = shape_nearness(shape, position, radius);
  bool closing = dot(velocity, near.normal) > least_speed;
  if (closing && near.gap <= 0) return 0;
  // A rectangle is convex: a circle that is not closing on it now never will.
  if (!closing && !is_ring(shape)) return NEVER;

  position = to_local(shape, position - shape->centre);
  velocity = to_local(shape, velocity);
  if (is_ring(shape)) return time_to_arc(shape, position, velocity, radius, least_speed);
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
  // A ray leaves a line as it enters it. With any other shape, that is a graze.
  if (enter > leave || (enter == leave && !any(shape->half == 0))) return NEVER;

  Vec entry = position + velocity * enter;
  Vec corner = vec_clamp(entry, (Box){-shape->half, shape->half});
  if (any(corner == entry)) return enter;
  return time_to_meet(corner - position, velocity, reach, least_speed);
}

Box shape_bounds(const Shape *shape) {
  if (is_ring(shape)) return box_around(shape->centre, shape->ring);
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
