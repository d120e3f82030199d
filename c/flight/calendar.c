#include "flight/calendar.h"

#include <string.h>

#include "flight/leg.h"
#include "flight/read_ahead.h"

enum { BUCKETS_AT_ONCE = 16 };

_Static_assert(CALENDAR_BYTES <= sizeof(Body) &&
                   CALENDAR_EXTRA_BYTES + BUCKETS_AT_ONCE * sizeof(int32_t) <= EXTRA_SPARE_BYTES,
               "all of this lives in world.spare");

Calendar calendar;

INLINE int pool_size(void) { return world.slots + world.slots / 2 + 1; }

static void empty_buckets(void) {
  memset(calendar.buckets, NO_FORECAST, calendar.bucket_count * sizeof *calendar.buckets);
  calendar.heap_size = 0;
  if (IS_FULL) calendar.upcoming = calendar.bucket_count;
}

static void admit_awake(void) {
  _Static_assert(NO_FORECAST == -1 && UNCHANGED == -1, "every byte of a blank agenda is the same");
  if (!IS_FULL || world.awake_count > world.slots / SLOTS_TO_WIPE) {
    memset(agenda_of(0), -1, world.slots * sizeof(Agenda));
  } else {
    for (int i = 0; i < world.awake_count; i++) calendar_admit(world.awake[i]);
  }
}

void calendar_open(void) {
  world.phase = FLYING;
  calendar.bucket_count = world.awake_count / FORECASTS_PER_BUCKET + 1;
  calendar.buckets_per_time = (calendar.bucket_count - 1) * leg.per_time;
  calendar.pool = (Forecast *)agenda_of(world.slots);
  calendar.heap = (int32_t *)(calendar.pool + pool_size());
  calendar.buckets = calendar.heap + pool_size();
  calendar.current = -1;
  calendar.pool_end = 0;
  calendar.unused = NO_FORECAST;
  calendar.changes = 0;
  empty_buckets();
  admit_awake();
  if (IS_FULL) {
    calendar.buckets[calendar.bucket_count] = 0; // any forecast, to stop first_filled_from
    calendar.unread = 0;
  }
}

OUT_OF_LINE int64_t rank_of(const Body *body, int other) {
  int64_t name = other >= 0 ? world.bodies[other].id : other, id = body->id;
  return (name < id ? name : id) * ((int64_t)1 << 32) + (name < id ? id : name);
}

HOT bool comes_before(int index, int other) {
  const Forecast *first = &calendar.pool[index], *second = &calendar.pool[other];
  if (!RARELY(first->time == second->time)) return first->time < second->time;
  return rank_of(&world.bodies[first->slot], first->other) <
         rank_of(&world.bodies[second->slot], second->other);
}

static void add_to_heap(int index) {
  int32_t *heap = calendar.heap;
  int hole = calendar.heap_size++;
  for (; hole > 0 && comes_before(index, heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
    heap[hole] = heap[(hole - 1) / 2];
  }
  heap[hole] = index;
}

static int take_from_heap(void) {
  int32_t *heap = calendar.heap;
  int first = heap[0], size = --calendar.heap_size, hole = 0;
  for (int child; (child = 2 * hole + 1) < size; hole = child) {
    if (child + 1 < size) child += comes_before(heap[child + 1], heap[child]);
    if (!comes_before(heap[child], heap[size])) break;
    heap[hole] = heap[child];
  }
  heap[hole] = heap[size];
  return first;
}

HOT void push(int32_t *list, int index) {
  calendar.pool[index].next = *list;
  *list = index;
}

HOT void file(int index) {
  int bucket = nearest_whole((calendar.pool[index].time - leg_start()) * calendar.buckets_per_time);
  if (bucket <= calendar.current) {
    add_to_heap(index);
  } else {
    push(&calendar.buckets[bucket], index);
    if (IS_FULL) calendar.upcoming = bucket < calendar.upcoming ? bucket : calendar.upcoming;
  }
}

// When the whole pool is filed. At least a third of it is then cancelled.
static OUT_OF_LINE void weed(void) {
  empty_buckets();
  for (int index = 0; index < calendar.pool_end; index++) {
    if (is_live(index)) {
      file(index);
    } else {
      push(&calendar.unused, index);
    }
  }
}

INLINE int take_from_pool(void) {
  if (calendar.unused == NO_FORECAST) {
    if (calendar.pool_end < pool_size()) return calendar.pool_end++;
    weed();
  }
  int index = calendar.unused;
  calendar.unused = calendar.pool[index].next;
  return index;
}

LINKED_IN void calendar_add(int slot, Meeting next) {
  Agenda *agenda = agenda_of(slot);
  if (IS_FULL && RARELY(agenda->forecast != NO_FORECAST)) {
    const Forecast *filed = &calendar.pool[agenda->forecast];
    if (!is_sooner(&world.bodies[slot], next, (Meeting){filed->time, filed->other})) return;
  }
  int index = agenda->forecast = take_from_pool();
  Forecast *forecast = &calendar.pool[index];
  forecast->time = next.time;
  forecast->slot = slot;
  forecast->other = next.other;
  forecast->made = calendar.changes;
  file(index);
}

// Many at a time, since how many are empty cannot be foreseen. It reads past the end.
INLINE int first_filled_from(int bucket) {
  for (;; bucket += BUCKETS_AT_ONCE) {
    const int32_t *heads = &calendar.buckets[bucket];
    unsigned empty = 0;
#pragma GCC unroll 4
    for (int i = 0; i < BUCKETS_AT_ONCE; i += 4) empty |= lane_bits(four_at(heads + i) < 0) << i;
    if (empty != (1 << BUCKETS_AT_ONCE) - 1) return bucket + __builtin_ctz(~empty);
  }
}

// On coming to a bucket. The processor does this while it waits for the results of an impact.
INLINE void look_ahead(void) {
  calendar.upcoming = first_filled_from(calendar.current + 1);
  if (!outgrows_cache()) {
    read_forecast_ahead(&calendar.pool[calendar.buckets[calendar.upcoming]]);
  } else if (calendar.current >= calendar.unread) {
    read_buckets_ahead();
    calendar.unread = calendar.current + READ_AHEAD_BUCKETS;
  }
}

// Cancelled or not.
INLINE int take_earliest(void) {
  while (calendar.heap_size == 0) {
    calendar.current = IS_FULL ? calendar.upcoming : calendar.current + 1;
    if (calendar.current == calendar.bucket_count) return NO_FORECAST;
    if (IS_FULL) look_ahead();
    int index = calendar.buckets[calendar.current];
    if (IS_FULL && calendar.pool[index].next == NO_FORECAST) return index;
    for (; index != NO_FORECAST; index = calendar.pool[index].next) add_to_heap(index);
  }
  return take_from_heap();
}

const Forecast *calendar_next(void) {
  for (int index; (index = take_earliest()) != NO_FORECAST;) {
    push(&calendar.unused, index);
    if (!is_live(index)) continue;
    calendar_cancel(calendar.pool[index].slot);
    return &calendar.pool[index];
  }
  return NULL;
}
