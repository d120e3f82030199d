#include "base/sort.h"

// Shell's sort, with Gonnet's gaps.
void sort_integers(int32_t *values, int count) {
  for (int gap = count; gap > 1;) {
    gap = gap < 11 ? 1 : gap * 5 / 11;
    for (int i = gap; i < count; i++) {
      int32_t value = values[i], place = i;
      for (; place >= gap && values[place - gap] > value; place -= gap) {
        values[place] = values[place - gap];
      }
      values[place] = value;
    }
  }
}
