#include "base/angle.h"

// The next term is below the last bit: (pi / 4)^19 / 19!, and (1 / 32)^9 / 9! for a small angle,
// such as the turn of an obstacle within a slice.
enum { TERMS = 18, FEW_TERMS = 8 };
#define SMALL_ANGLE (1.0 / 32)

// Whole quarter turns are exact. The rest is the series of exp(i x), by Horner's rule.
Vec direction_at(double angle) {
  double quarters = rint(angle / (PI / 2)), rest = angle - quarters * (PI / 2);
  Vec direction = {1, 0};
  int terms = IS_FULL && fabs(rest) < SMALL_ANGLE ? FEW_TERMS : TERMS;
  for (int n = terms; n > 0; n--) direction = (Vec){1, 0} + quarter_turn(direction) * (rest / n);
  for (int n = nearest_whole(quarters) & 3; n > 0; n--) direction = quarter_turn(direction);
  return direction;
}
