// The pair test's first stage: on sketches, four bodies at a time. It passes every pair that may
// meet and few others, and the exact test then decides. Its times are shares of the leg.
#ifndef BUNCE_SIEVE_H
#define BUNCE_SIEVE_H

#include "flight/leg.h"
#include "space/sketch.h"
#include "world/path.h"

HOT Sketch sketch_of(const Body *body) {
  return sketch_from(position_at(body, leg_start()), body->velocity * leg.travel_scale);
}

// A body would pass its own sieve, and so would one that it has just parted from. Flipping a bit of
// x takes a sketch a quarter of the way round, until a new one is put in its place; from half way,
// its path could wrap round and seem to cross. That only saves the exact test, so it does no harm
// that large and fast bodies still pass, or that the lean core does without.
INLINE void hide(int slot) {
  if (IS_FULL) world.sketches[slot] ^= 1 << 14;
}

// The square of two radii, with room for rounding. Each of two sketches is off by half a unit in
// its start and in its travel, which along both axes comes to under 3. Floats then add under 256 to
// the square. Bodies so large that their offset could wrap round before they meet always pass.
INLINE float sieve_reach2(double radii) {
  double reach = radii * grid.units_per_px + 3;
  return reach > 2 * LONGEST_TRAVEL ? INFINITY : (float)(square(reach) + 256);
}

typedef struct {
  Shorts path; // the sketch of the body that is looking, twice
  Quad now, until, reach2;
} Sieve;

// Of four bodies, relative to the one that is looking. Each has an x and a y.
typedef struct {
  Shorts offset, travel;
} Relative;

INLINE Relative relative_to(Shorts path, Shorts first_two, Shorts last_two) {
  // Each x and y move together, as one lane. `opaque` keeps the shuffles simple, as in transpose.
  Quad a = (Quad)(first_two - path), b = (Quad)(last_two - path);
  Quad low = opaque(SHUFFLE(a, b, 0, 4, 1, 5)), high = opaque(SHUFFLE(a, b, 2, 6, 3, 7));
  return (Relative){(Shorts)SHUFFLE(low, high, 0, 4, 1, 5), (Shorts)SHUFFLE(low, high, 2, 6, 3, 7)};
}

INLINE Relative relative_run(Shorts path, const Sketch run[4]) {
  return relative_to(path, (Shorts)four_at(run), (Shorts)four_at(run + 2));
}

INLINE bool is_too_fast(Shorts path) {
  return RARELY(whole_dots(path, path)[1] > LONGEST_TRAVEL * LONGEST_TRAVEL);
}

INLINE double share_of_leg(double time) { return (time - leg_start()) * leg.per_time; }

// For a body that is too fast, it passes all.
INLINE Sieve sieve_for(Sketch sketch, float reach2, double now, double until) {
  Shorts path = shorts_of(sketch, sketch);
  return (Sieve){path, all((float)share_of_leg(now)), all((float)share_of_leg(until)),
                 all(is_too_fast(path) ? INFINITY : reach2)};
}

INLINE bool passes_all(const Sieve *sieve) { return sieve->reach2[0] == INFINITY; }

// With d the offset and w the travel, the square of the distance is d^2 + 2 (d . w) t + w^2 t^2,
// which is least at t = -(d . w) / w^2. Returns a bit for each of the four that passes, as one does
// whose travel is too long to trust.
INLINE unsigned sift(const Sieve *sieve, Relative others) {
  Shorts d = others.offset, w = others.travel;
  Quad dd = dots(d, d), dw = dots(d, w), ww = dots(w, w);
  Quad back = quad_max(quad_min(-sieve->now, dw / ww), -sieve->until); // -t; 0 / 0 gives `now`
  return lane_bits((back * (ww * back - (dw + dw)) <= sieve->reach2 - dd) |
                   (ww >= (float)square(LONGEST_TRAVEL)));
}

INLINE unsigned sift_run(const Sieve *sieve, int first) {
  return sift(sieve, relative_run(sieve->path, &world.sketches[first]));
}

// The rest are coarser and quicker, and only for bodies of the main tier. Where an offset goes from
// d to e, the square of the distance is a mean of d^2, d . e and e^2, with the weights (1 - t)^2,
// 2 t (1 - t) and t^2. So it is never less than the least of the three.
INLINE QuadInt may_come_within(QuadInt reach2, Shorts d, Shorts e) {
  return whole_min(whole_dots(d, e), whole_min(whole_dots(d, d), whole_dots(e, e))) < reach2;
}

// For a whole leg, and bodies that stay in their loose cells. They meet at 2 columns apart or less,
// and each travels at most 4.
_Static_assert((2 + 4 + 4) * UNITS_PER_COLUMN <= INT16_MAX, "d and e must not wrap round");
INLINE unsigned sift_leg(QuadInt reach2, Relative others) {
  return lane_bits(may_come_within(reach2, others.offset, others.offset + others.travel));
}

// For what is left of a leg.
typedef struct {
  Shorts path, gone; // the share of the leg that is past, in 2^-15
  QuadInt reach2;
} LateSieve;

// Taking a share of a travel adds under a unit along each axis to the rounding.
INLINE QuadInt late_reach2(double radii) {
  return (QuadInt){0} + (int32_t)sieve_reach2(radii + 1.5 / grid.units_per_px);
}

INLINE LateSieve late_sieve_for(Sketch sketch, QuadInt reach2, double now) {
  Shorts path = shorts_of(sketch, sketch);
  return (LateSieve){path, (Shorts){0} + (uint16_t)nearest_whole(share_of_leg(now) * INT16_MAX),
                     is_too_fast(path) ? (QuadInt){0} + INT32_MAX : reach2};
}

INLINE unsigned sift_late(const LateSieve *sieve, Relative others) {
  Shorts d = others.offset, w = others.travel;
  return lane_bits(may_come_within(sieve->reach2, d + shares_of(w, sieve->gone), d + w) |
                   (whole_dots(w, w) >= LONGEST_TRAVEL * LONGEST_TRAVEL));
}

#endif
