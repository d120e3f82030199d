#include "base/angle.h"

enum { TERMS = 18 }; // (pi / 4)^18 / 18! is below the last bit

// Whole quarter turns are exact. The rest is the series of exp(i x), by Horner's rule.
Vec direction_at(double angle) {
  double quarters = rint(angle / (PI / 2)), rest = angle - quarters * (PI / 2);
  Vec direction = {1, 0};
  for (int n = TERMS; n > 0; n--) direction = (Vec){1, 0} + quarter_turn(direction) * (rest / n);
  for (int n = nearest_whole(quarters) & 3; n > 0; n--) direction = quarter_turn(direction);
  return direction;
}
