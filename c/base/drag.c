#include "base/drag.h"

#include "base/vec.h"

#define SMALL 1e-4 // k t below which a few terms of the series will do

// Halves the time until the series serves. Then s(2 t) = s(t) (2 - k s(t)) doubles it back.
double progress_in(double time, double drag) {
  int halvings = 0;
  for (; drag * time > SMALL; halvings++) time /= 2;
  double x = drag * time, progress = time * (1 - x / 2 * (1 - x / 3 * (1 - x / 4)));
  for (; halvings > 0; halvings--) progress *= 2 - drag * progress;
  return progress;
}

// The same identity, solved for the progress in half of the time. A slice has k t <= 20, which
// keeps k s under 1.
OUT_OF_LINE double time_for(double progress, double drag) {
  double halves = 1;
  while (drag * progress > SMALL) {
    progress /= 1 + sqrt(1 - drag * progress);
    halves *= 2;
  }
  double x = drag * progress;
  return halves * progress * (1 + x / 2 + x * x / 3);
}
