// Impacts that last: which they are, and the paths that they give for the rest of the slice.
#ifndef BUNCE_PRESS_H
#define BUNCE_PRESS_H

#include "flight/impact.h"
#include "space/boundary.h"
#include "world/material.h"
#include "world/path.h"

INLINE Vec path_closing(const Impact *impact) {
  return impact->a->velocity -
         (impact->b ? impact->b->velocity : impact->velocity_b * world.slice.stretch);
}

INLINE double path_approach(const Impact *impact) {
  return dot(path_closing(impact), impact->normal);
}

// The least speed at which a path can leave a boundary, and be clear of it for a while.
double skim_of(const Impact *impact);

// The same, for a body that presses on it. A surface that curves or turns toward the body cuts into
// a path along it, by its sag; twice that leaves a margin. The body goes in short hops, since the
// end of a long one would be a hard impact, out of the solver's reach.
double lift_off_speed(const Impact *impact);

// Whether a pressed body is only being nudged.
static inline bool is_resting(const Impact *impact) {
  if (!RARELY(impact->flags & CONSTRAINED)) return false;
  const Body *a = impact->a, *b = impact->b ? impact->b : a;
  return impact->approach < resting_speed_between(a, b) && can_come_to_rest(a, b);
}

// Whether this is the start of lasting contact. Elastic, a hand would hammer without end on
// whatever it pins, and a collapse would go on.
INLINE bool will_last(const Impact *impact) {
  const Body *a = impact->a, *b = impact->b;
  bool on_ground = !b && (has_gravity() || is_restless(impact->boundary));
  if (!RARELY(on_ground || impact->flags & (CONSTRAINED | STEERED | FORCED))) return false;
  if (impact->flags & (HELD | INELASTIC) || is_resting(impact)) return true;
  // A bounce may be too small to part the paths, or for a falling body to leave the ground by.
  double bounce = impact->restitution * impact->approach;
  bool is_free =
      !is_pulled(a) && world.drag == 0 && !(impact->flags & (CONSTRAINED | STEERED | FORCED));
  if (!is_free && path_approach(impact) * fade_at(impact->now) >= impact->approach + bounce)
    return true;
  if (impact->restitution == 1) return false;
  if (!b && bounce < lesser(lift_off_speed(impact), resting_speed_of(a)) - LEAST_SOLVED_SPEED)
    return true;
  return dot(pull_on(a) - (b ? pull_on(b) : ORIGIN), impact->normal) > 0 &&
         bounce < resting_speed_between(a, b ? b : a) / 2;
}

// The two push on each other for the rest of the slice, and from the next on they are the solver's.
// Returns the change that this makes to their closing speed.
double press(const Impact *impact);

#endif
