#include "flight/tally.h"

#include <string.h>

#include "contact/batch.h"
#include "flight/trails.h"

_Static_assert(TRAIL_BYTES + sizeof(double) + 2 * sizeof(uint8_t) <= 3 * sizeof(Batch) / LANES,
               "they follow the trails in the solver's batches, which have three lanes a body");

_Static_assert(SHOVES_TO_CRUSH <= UINT8_MAX, "they are counted in a byte");

Tallies tallies;

void tallies_open(void) {
  tallies.bent = (double *)((char *)batches + (IS_FULL ? world.ids.capacity * TRAIL_BYTES : 0));
  tallies.ranges = memset(tallies.bent + world.ids.rows, 0, world.ids.rows);
  if (IS_FULL) tallies.shoves = tallies.ranges + world.ids.rows;
}
