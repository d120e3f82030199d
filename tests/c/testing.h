// cmocka, with what it needs included first, and a few helpers.
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "invariants.h"
#include "world/world.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

// cmocka's own comparison is in floats.
#define assert_near(actual, expected, tolerance)                                                   \
  do {                                                                                             \
    double value = (actual);                                                                       \
    if (!(fabs(value - (expected)) <= (tolerance))) fail_msg("%s is %.17g", #actual, value);       \
  } while (0)

// Seeded, in [low, high).
static inline double uniform(double low, double high) {
  static uint64_t seed = 1;
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(seed >> 11) * 0x1p-53;
}

static inline Vec uniform_vec(double low, double high) {
  double x = uniform(low, high);
  return (Vec){x, uniform(low, high)};
}

static inline double column(int id, BunceBodyColumn which) {
  return ((const double *)read_body(id))[which]; // NOLINT(performance-no-int-to-ptr)
}

static inline void run(int steps) {
  while (steps-- > 0) assert_true(checked_step(1.0 / 60) >= 0);
}

#endif
