// What each body will do next, in time order.
//
// The leg is cut into so many buckets that most forecasts have one to themselves. Filing one
// under a later bucket is a link. Only the current bucket is kept in order, in a heap, which also
// copes when all fall due at once.
//
// Most bodies have no forecast, so forecasts lie in a pool, of which little is ever touched. One
// that is cancelled stays filed, and is thrown away when it falls due or the pool runs out.
#ifndef BUNCE_CALENDAR_H
#define BUNCE_CALENDAR_H

#include "space/boundary.h"
#include "space/grid.h"

typedef struct {
  double time;
  int32_t slot, other;
  int32_t made; // by the count of path changes
  int32_t next; // in its bucket, or among the unused
} Forecast;

enum { NO_FORECAST = LIST_END, UNCHANGED = -1 };

// By slot, and only for bodies that have been admitted.
typedef struct {
  int32_t forecast; // the one that is live, or NO_FORECAST
  int32_t changed;  // when its path last changed, by the same count
} Agenda;

// Its arrays lie in world.spare.
typedef struct {
  Forecast *pool;
  int32_t *buckets; // one more follows the last, and is never empty
  int32_t *heap;
  int bucket_count, current, heap_size;
  int upcoming;   // the first bucket after the current one that is not empty
  int unread;     // the first bucket that has not been read ahead
  int pool_end;   // no forecast from here on has been used yet
  int32_t unused; // the first of a list of those before it that are free again
  double buckets_per_time;
  int32_t changes;
} Calendar;

extern Calendar calendar;

// For each slot: an agenda, a forecast and a half with their places in the heap, and a bucket.
// Besides those there are one forecast and two buckets.
#define FILED_BYTES (sizeof(Forecast) + sizeof(int32_t))
#define CALENDAR_BYTES (sizeof(Agenda) + 3 * FILED_BYTES / 2 + sizeof(int32_t))
#define CALENDAR_EXTRA_BYTES (FILED_BYTES + 2 * sizeof(int32_t))

// Where the part of world.spare that it leaves free begins.
INLINE void *calendar_end(void) { return calendar.buckets + calendar.bucket_count + 1; }

INLINE Agenda *agenda_of(int slot) { return (Agenda *)spare_for(FLYING) + slot; }

// Whether a forecast of the pool is filed, and not cancelled.
INLINE bool is_live(int index) { return agenda_of(calendar.pool[index].slot)->forecast == index; }

// What happens at one moment goes in this order: by the lower name of the two, then by the higher.
// It is the same whichever of them foresaw it.
int64_t rank_of(const Body *body, int other);

HOT bool is_sooner(const Body *body, Meeting one, Meeting other) {
  if (one.time != other.time) return one.time < other.time;
  return rank_of(body, one.other) < rank_of(body, other.other);
}

// Empties the calendar, and admits the awake. Any other that takes part must be admitted too.
void calendar_open(void);

INLINE void calendar_admit(int slot) { *agenda_of(slot) = (Agenda){NO_FORECAST, UNCHANGED}; }

// A body has one forecast: the sooner.
void calendar_add(int slot, Meeting next);

INLINE void calendar_cancel(int slot) { agenda_of(slot)->forecast = NO_FORECAST; }

// Takes out the earliest forecast, which can be read until another is added; or returns NULL.
const Forecast *calendar_next(void);

#endif
