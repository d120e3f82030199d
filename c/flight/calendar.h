// What each body will do next, in time order.
//
// The leg is cut into so many buckets that most forecasts have one to themselves. Filing one
// under a later bucket is a link. Only the current bucket is kept in order, in a heap, which also
// copes when all fall due at once.
#ifndef BUNCE_CALENDAR_H
#define BUNCE_CALENDAR_H

#include "space/boundary.h"
#include "space/grid.h"

// By slot, in world.spare, and only for bodies that have been admitted.
typedef struct {
  double time;
  int32_t other;
  union {
    Link link;          // IN_BUCKET
    int32_t heap_index; // IN_HEAP
  };
  uint32_t made;    // by the count of path changes: when this was forecast,
  uint32_t changed; // and when this body's path last changed
  uint8_t place;
  bool has_trail; // in this leg: see trails.h
} Forecast;

enum { NOWHERE, IN_BUCKET, IN_HEAP };

typedef struct {
  int32_t *buckets; // slots; one more follows the last, and is never empty
  int32_t *heap;    // slots
  int bucket_count, current, heap_size;
  int unread; // the first bucket that has not been read ahead
  double buckets_per_time;
  uint32_t changes;
} Calendar;

extern Calendar calendar;

// For each slot: a forecast, a place in the heap and a bucket.
#define CALENDAR_BYTES (sizeof(Forecast) + 2 * sizeof(int32_t))

// Where the part of world.spare that it leaves free begins.
INLINE void *calendar_end(void) { return calendar.buckets + calendar.bucket_count + 1; }

INLINE Forecast *forecast_of(int slot) { return (Forecast *)spare_for(FLYING) + slot; }

// What happens at one moment goes in this order: by the lower name of the two, then by the higher.
// It is the same whichever of them foresaw it.
int64_t rank_of(const Body *body, int other);

HOT bool is_sooner(const Body *body, Meeting one, Meeting other) {
  if (one.time != other.time) return one.time < other.time;
  return rank_of(body, one.other) < rank_of(body, other.other);
}

// Empties the calendar. Each body that takes part in the flight must then be admitted.
void calendar_open(void);

// These fields lie together, so that one store clears them.
INLINE void calendar_admit(Forecast *filed) {
  filed->changed = 0;
  filed->place = NOWHERE;
  filed->has_trail = false;
}

// A body has one forecast: the sooner.
void calendar_add(int slot, Meeting next);
void calendar_cancel(int slot);

// Takes out the earliest forecast and returns its slot, or NO_SLOT.
int calendar_next(void);

#endif
