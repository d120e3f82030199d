// An obstacle that moves steadily stands still in its own frame, so the time is a root as for any
// other. One that turns needs conservative advancement: strides so short that they cannot pass the
// impact.
//
// Seen from a frame that spins at w, a body at r from the pivot with a velocity v drifts at
// v - w x r, and its path bends by w x (2 v - w x r). Both are linear in time, and so greatest at
// an end of the path. The distance to a convex shape is convex, so with a bend of at most A, a gap
// g that closes at c stays above g - c t - A t^2 / 2. The root of that is the stride, and near an
// impact it is as good as a step of Newton's method.
#include "space/approach.h"

#include "world/path.h"

// Without cancellation, whichever way it closes.
static double stride_for(double gap, double closing, double bend) {
  double root = sqrt(square(closing) + 2 * bend * gap);
  return closing > 0 ? 2 * gap / (closing + root) : (root - closing) / bend;
}

INLINE double longer_of(Vec a, Vec b) { return sqrt(greater(dot(a, a), dot(b, b))); }

// Whether a path stays clear of a convex shape between two times, as judged from time 0, when the
// shape need not be turned. Most do. The bound is concave, and so least at one of those times.
INLINE bool stays_clear(const Shape *shape, const Body *body, Vec drift, double bend, Vec times) {
  Nearness near = shape_nearness(shape, body->position, body->radius);
  return !any(near.gap - times * (dot(drift, near.normal) + bend / 2 * times) < ROUNDING);
}

static double time_to_turning(const Obstacle *obstacle, const Body *body, double now, double until,
                              double least_speed) {
  double stretch = world.slice.stretch, span = world.slice.span, spin = obstacle->spin * stretch;
  Vec velocity = body->velocity - obstacle->pace * stretch, arm = body->position - obstacle->pivot;
  Vec first_drift = velocity - quarter_turn(arm) * spin,
      last_drift = velocity - quarter_turn(arm + velocity * span) * spin;
  double bend = fabs(spin) * longer_of(first_drift + velocity, last_drift + velocity);
  double speed = longer_of(first_drift, last_drift);
  double ring = obstacle->shape.ring, shortest = span / ADVANCES;
  if (is_ring(&obstacle->shape)) {
    bend += square(speed) / greater(ring - body->radius, SLOP * ring);
  } else if (stays_clear(&obstacle->shape, body, first_drift, bend, (Vec){now, until})) {
    return NEVER;
  }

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
    if (swings(obstacle)) return time_to_turning(obstacle, body, since, until, least_speed);
    Vec pace = obstacle->pace * world.slice.stretch;
    start -= pace * since;
    velocity -= pace;
  }
  return since + time_to_shape(&obstacle->shape, start, velocity, body->radius, least_speed);
}
