// The quick search's first stage: it sifts the three runs around one cell. In a gas each run mostly
// fits in one sift, and in a pile in up to four. A sift may go on past its run, which at worst
// wastes a test.
#ifndef BUNCE_AROUND_H
#define BUNCE_AROUND_H

#include "flight/sieve.h"

// A loose cell of a sorted tier, which holds all of a body's path.
typedef struct {
  int tier;
  Cell cell;
} Home;

#define NO_HOME ((Home){.tier = UNLISTED})

// A bit for each body that has passed, SIFTED_RUN to a run; and two for what is left to do.
typedef uint64_t Passed;

#define GOES_ON ((Passed)1 << 62)  // a run is longer than that
#define UNSIFTED ((Passed)1 << 63) // there is no home, or a run wraps round the table

// The run's first slot. Its end is RUN_CELLS further on.
INLINE const int32_t *run_around(Home home, unsigned row) {
  const Tier *tier = &grid.tiers[home.tier];
  return &tier->starts[(key_of_first_run(tier, home.cell) + row * tier->row_stride) & tier->mask];
}

// The slot of the lowest bit, which must be a body's.
INLINE int first_passed(Home home, Passed passed) {
  unsigned bit = __builtin_ctzll(passed);
  return *run_around(home, bit / SIFTED_RUN) + (int)(bit % SIFTED_RUN);
}

// A bit for each of the four bodies from a slot on that passes a sieve.
typedef unsigned Sifter(const void *sieve, int first);

INLINE unsigned sift_finely(const void *sieve, int first) { return sift_run(sieve, first); }

INLINE unsigned sift_coarsely(const void *sieve, int first) {
  const LateSieve *late = sieve;
  return sift_late(late, relative_run(late->path, &world.sketches[first]));
}

INLINE Passed sift_runs(Sifter *sifter, const void *sieve, const int firsts[3], int place) {
  Passed passed = 0;
#pragma GCC unroll 3
  for (int row = 0; row < 3; row++) {
    passed |= (Passed)sifter(sieve, firsts[row] + place) << SIFTED_RUN * row;
  }
  return passed << place;
}

INLINE Passed sift_around(Sifter *sifter, const void *sieve, Home home) {
  const Tier *tier = &grid.tiers[home.tier];
  uint32_t key = key_of_first_run(tier, home.cell), keys[3], ends = 0;
#pragma GCC unroll 3
  for (int row = 0; row < 3; row++, key += tier->row_stride) {
    keys[row] = key & tier->mask;
    ends |= keys[row] + RUN_CELLS;
  }
  if (RARELY(ends > tier->mask)) return UNSIFTED;
  int firsts[3], longest = 0;
#pragma GCC unroll 3
  for (int row = 0; row < 3; row++) {
    const int32_t *run = &tier->starts[keys[row]];
    firsts[row] = run[0];
    if (run[RUN_CELLS] - run[0] > longest) longest = run[RUN_CELLS] - run[0];
  }
  Passed passed = sift_runs(sifter, sieve, firsts, 0);
  for (int place = 4; RARELY(place < longest); place += 4) {
    if (place == SIFTED_RUN) return passed | GOES_ON;
    passed |= sift_runs(sifter, sieve, firsts, place);
  }
  return passed;
}

#endif
