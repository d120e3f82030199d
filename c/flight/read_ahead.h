// Impacts come in order of time, and so from all over the world. In a crowd that outgrows the
// processor's cache, each would wait for memory a dozen times, one miss after another. Reading what
// the next few will need, all together, lets those misses overlap.
// Nothing here changes anything.
#ifndef BUNCE_READ_AHEAD_H
#define BUNCE_READ_AHEAD_H

#include "flight/calendar.h"

INLINE bool outgrows_cache(void) { return IS_FULL && world.awake_count > CACHED_BODIES; }

INLINE void read_body_ahead(int slot) {
  prefetch(&world.bodies[slot]);
  prefetch(agenda_of(slot));
}

// In a smaller crowd, one at a time is enough.
INLINE void read_forecast_ahead(const Forecast *forecast) {
  read_body_ahead(forecast->slot);
  read_body_ahead(forecast->other < 0 ? 0 : forecast->other);
}

// For the forecasts in READ_AHEAD_BUCKETS of the calendar, from the current one.
void read_buckets_ahead(void);

#endif
