// The pair test's first stage: in floats, four bodies at a time. It passes every pair that may meet
// and few others, and the exact test then decides. It reads a sketch of each body's path, which is
// a quarter of the size of a Body. Its times count from the start of the leg.
#ifndef BUNCE_SIEVE_H
#define BUNCE_SIEVE_H

#include "flight/leg.h"
#include "world/path.h"

INLINE Vec sketched_size(void) { return IS_FULL ? leg.sieve_size : world.size; }

// Rounding to floats moves a path by less than a millionth of that size, provided that the
// path is no longer, and not far outside it. Any other gets a sketch of NaNs, which always passes.
INLINE Quad sketch_of(const Body *body) {
  Vec scale = vec_abs(body->velocity) * world.slice.span;
  if (IS_FULL) scale = vec_max(scale, vec_abs(body->position) * 0.5);
  Vec start = IS_FULL ? position_at(body, leg.start) : body->position;
  return RARELY(any(scale > sketched_size())) ? all(NAN) : quad_of(start, body->velocity);
}

// The square of two radii, with room for that rounding.
INLINE float sieve_reach2(double radii) {
  return (float)square(radii * (1 + 1e-5) + 1e-6 * (sketched_size()[X] + sketched_size()[Y]));
}

typedef struct {
  Quad path; // the sketch of the body that is looking
  Quad now, twice_time_left, reach2;
} Sieve;

// With d the offset and w the relative velocity, a pair meets when d^2 + 2 (d . w) t + w^2 t^2
// falls to reach^2. Leaving out the last term can only make that sooner. Returns a bit for each of
// four sketches that passes.
INLINE unsigned sift(const Sieve *sieve, const Quad *paths, bool at_start) {
  Transposed relative = transpose(paths[0] - sieve->path, paths[1] - sieve->path,
                                  paths[2] - sieve->path, paths[3] - sieve->path);
  Quad dx = relative.lane[0], dy = relative.lane[1], wx = relative.lane[2], wy = relative.lane[3];
  if (!at_start) {
    dx += wx * sieve->now;
    dy += wy * sieve->now;
  }
  Quad closing = quad_min(dx * wx + dy * wy, all(0)) * sieve->twice_time_left;
  return lane_bits(dx * dx + dy * dy + closing > sieve->reach2) ^ 15;
}

#endif
