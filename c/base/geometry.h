// Pure geometry: how far apart things are, and when they touch.
#ifndef BUNCE_GEOMETRY_H
#define BUNCE_GEOMETRY_H

#include "base/edition.h"
#include "base/vec.h"

#define NEVER ((double)INFINITY)

// An obstacle is a rectangle, turned and then grown by a radius. Flattened to a line it is a
// capsule; shrunk to a point, a peg. Or else it is a ring: an arc whose middle lies along its axis.
typedef struct {
  Vec centre;
  Vec axis; // unit: its own x
  union {
    Vec half; // of the rectangle's sides
    Vec tip;  // the clockwise end of the arc, in its own frame
  };
  double radius;
  double ring; // the arc's radius, or 0 for a rectangle
} Shape;

INLINE bool is_ring(const Shape *shape) { return IS_FULL && RARELY(shape->ring > 0); }

// Whether turning about its centre leaves it as it is.
INLINE bool is_round(const Shape *shape) { return is_zero(shape->half + (Vec){shape->ring, 0}); }

// Of a rectangle: which of its own axes is the longer, and the unit vector along that.
INLINE int long_axis_of(const Shape *shape) { return shape->half[X] > shape->half[Y] ? X : Y; }
INLINE Vec lengthwise(const Shape *shape) {
  return long_axis_of(shape) == X ? shape->axis : quarter_turn(shape->axis);
}

typedef struct {
  Vec normal; // unit, toward the thing
  double gap; // negative inside it
} Nearness;

// When a point that starts at the origin comes within `reach` of `offset`, moving at `velocity`,
// given that it approaches at time `now`: `now` itself if it is already there. It is NEVER if it
// misses, or closes no faster than `least_speed`.
//
// |offset - velocity t|^2 = reach^2 is a t^2 - 2 b t + c = 0, with a = velocity^2,
// b = offset . velocity and c = offset^2 - reach^2. Two rearrangements avoid cancellation:
// b^2 - a c = a reach^2 - (offset x velocity)^2, and the first root is c / (b + sqrt(b^2 - a c)).
// The root does not depend on `now`, so neither does its rounding.
INLINE double time_to_touch(Vec offset, Vec velocity, double reach, double now,
                            double least_speed) {
  double a = dot(velocity, velocity), reach2 = square(reach);
  // A graze that would cut 10^-12 of the reach deep is rounding, as after an impact with e = 0.
  double least = (square(least_speed) + 2e-12 * a) * reach2;
  Vec apart = offset - velocity * now;
  if (dot(apart, apart) <= reach2) return square(dot(apart, velocity)) > least ? now : NEVER;

  double discriminant = a * reach2 - square(cross(offset, velocity)); // (closing speed * reach)^2
  if (discriminant <= least) return NEVER;
  double c = dot(offset, offset) - reach2;
  return greater(now, c / (dot(offset, velocity) + sqrt(discriminant)));
}

// The same for two circles that need not be approaching.
double time_to_meet(Vec offset, Vec velocity, double reach, double least_speed);

// When a circle meets a shape, under the same terms.
double time_to_shape(const Shape *shape, Vec position, Vec velocity, double radius,
                     double least_speed);

Nearness shape_nearness(const Shape *shape, Vec position, double radius);

// Whether a point lies in the sector that an arc closes.
bool is_within_arc(const Shape *arc, Vec point);

// Whether a rectangle is nearest to a point at a corner, such as the end of a capsule.
bool is_off_corner(const Shape *shape, Vec point);

Box shape_bounds(const Shape *shape);

// For circles at the same point, which have no line of centres: a direction that depends on `seed`.
Vec any_direction(uint32_t seed);

#endif
