#include "base/angle.h"

// The cosine's highest power. The next term is below the last bit: (pi / 4)^18 / 18!, and
// (1 / 32)^10 / 10! for a small angle, such as the turn of an obstacle within a slice.
enum { POWER = 16, LOW_POWER = 8 };
#define SMALL_ANGLE (1.0 / 32)

// Whole quarter turns are exact. For the rest, x, one lane sums the series of cos x and the other
// that of sin x / x, by Horner's rule.
Vec direction_at(double angle) {
  double quarters = rint(angle / (PI / 2)), rest = angle - quarters * (PI / 2);
  Vec sum = both(1);
  for (Vec n = both(fabs(rest) < SMALL_ANGLE ? LOW_POWER : POWER); n[X] > 0; n -= 2) {
    sum = 1 - sum * (square(rest) / (n * (n + (Vec){-1, 1})));
  }
  Vec direction = sum * (Vec){1, rest};
  for (int n = nearest_whole(quarters) & 3; n > 0; n--) direction = quarter_turn(direction);
  return direction;
}
