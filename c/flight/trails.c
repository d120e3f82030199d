#include "flight/trails.h"

#include <string.h>

#include "flight/calendar.h"

// The spare array has room for one body more than the world has, which is enough for the fewest.
_Static_assert(CALENDAR_BYTES + MOST_CELLS_PER_BODY <= sizeof(Body) && FEWEST_CELLS <= sizeof(Body),
               "the marks follow the calendar in world.spare");

Trails trails;

void trails_open(void) {
  bool counts = world.awake_count == world.slots && grid.sorted_tiers > 0;
  trails = (Trails){counts ? grid.sorted_tiers - 1 : UNLISTED, true, calendar_end()};
}

void leave_trail(Box swept) {
  const Tier *tier = &grid.tiers[trails.tier];
  Cell low = cell_at(tier, swept.low - tier->reach), high = cell_at(tier, swept.high + tier->reach);
  uint32_t columns = high.x - low.x + 1, size = tier->mask + 1, key = key_of(tier, low);
  if ((uint64_t)columns * (high.y - low.y + 1) >= size) {
    trails.tier = UNLISTED; // it would mark them all
    return;
  }
  if (trails.is_blank) memset(trails.marks, 0, size);
  trails.is_blank = false;
  for (int row = low.y; row <= high.y; row++, key += tier->row_stride) {
    for (uint32_t column = 0; column < columns; column++)
      trails.marks[(key + column) & tier->mask] = 1;
  }
}
