// An obstacle that moves steadily stands still in its own frame, so the time is a root as for any
// other. One that turns needs conservative advancement: strides so short that they cannot pass the
// impact.
//
// In the turning frame a straight path bends by at most A = w^2 r + 2 w v, for a spin w, a distance
// r from the pivot and a speed v. The distance to a convex shape is convex, so a gap g that closes
// at c stays above g - c t - A t^2 / 2. The root of that is the stride, and near an impact it is as
// good as a step of Newton's method.
#include "space/approach.h"

#include "world/path.h"

// Without cancellation, whichever way it closes.
static double stride_for(double gap, double closing, double bend) {
  double root = sqrt(square(closing) + 2 * bend * gap);
  return closing > 0 ? 2 * gap / (closing + root) : (root - closing) / bend;
}

static double time_to_turning(const Obstacle *obstacle, const Body *body, double now, double until,
                              double least_speed) {
  double stretch = world.slice.stretch, span = world.slice.span, spin = obstacle->spin * stretch;
  Vec velocity = body->velocity - obstacle->pace * stretch, arm = body->position - obstacle->pivot;
  double swirl = fabs(spin) * (length(arm) + length(velocity) * span);
  double speed = length(velocity) + swirl, bend = fabs(spin) * (swirl + 2 * length(velocity));
  double ring = obstacle->shape.ring, shortest = span / ADVANCES;
  if (is_ring(&obstacle->shape)) bend += square(speed) / greater(ring - body->radius, SLOP * ring);

  for (int advances = 1; now <= until; advances++) {
    Shape shape = shape_at(obstacle, now * stretch);
    Nearness near = shape_nearness(&shape, position_at(body, now), body->radius);
    double closing = dot(velocity - quarter_turn(arm + velocity * now) * spin, near.normal);
    double gap = greater(0, near.gap), stride = stride_for(gap, closing, bend);
    if (closing > least_speed && gap < ROUNDING / 1000) return now;
    if (is_ring(&shape)) { // it is not convex
      stride = lesser(stride, greater(shortest, greater(gap, ARC_STRIDE * body->radius) / speed));
    }
    // Along the surface, the safe stride is none at all.
    now += closing > least_speed && advances < MOST_ADVANCES ? stride : greater(shortest, stride);
  }
  return NEVER;
}

double time_to_obstacle(const Obstacle *obstacle, const Body *body, double since, double until,
                        double least_speed) {
  Vec start = position_at(body, since), velocity = body->velocity;
  if (has_movers() && obstacle->is_moving) {
    if (swing_of(obstacle) > 0) return time_to_turning(obstacle, body, since, until, least_speed);
    Vec pace = obstacle->pace * world.slice.stretch;
    start -= pace * since;
    velocity -= pace;
  }
  return since + time_to_shape(&obstacle->shape, start, velocity, body->radius, least_speed);
}
