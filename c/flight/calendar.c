#include "flight/calendar.h"

#include <string.h>

#include "flight/leg.h"
#include "flight/read_ahead.h"

_Static_assert(CALENDAR_BYTES <= sizeof(Body), "all of this lives in world.spare");

Calendar calendar;

void calendar_open(void) {
  world.phase = FLYING;
  calendar.bucket_count = world.awake_count / FORECASTS_PER_BUCKET + 1;
  calendar.buckets_per_time =
      (calendar.bucket_count - 1) / greater(leg_end() - leg_start(), 1e-100);
  calendar.heap = (int32_t *)forecast_of(world.slots);
  calendar.buckets = calendar.heap + world.slots;
  calendar.current = -1;
  calendar.heap_size = 0;
  calendar.changes = 0;
  memset(calendar.buckets, NO_SLOT, calendar.bucket_count * sizeof *calendar.buckets);
  if (IS_FULL) {
    calendar.buckets[calendar.bucket_count] = 0; // any slot, to stop first_filled_from
    calendar.unread = 0;
  }
}

OUT_OF_LINE int64_t rank_of(const Body *body, int other) {
  int64_t name = other >= 0 ? world.bodies[other].id : other, id = body->id;
  return (name < id ? name : id) * ((int64_t)1 << 32) + (name < id ? id : name);
}

INLINE bool comes_before(int slot, int other) {
  const Forecast *first = forecast_of(slot), *second = forecast_of(other);
  if (!RARELY(first->time == second->time)) return first->time < second->time;
  return rank_of(&world.bodies[slot], first->other) < rank_of(&world.bodies[other], second->other);
}

INLINE Link *link_of(int slot) { return &forecast_of(slot)->link; }

INLINE void put_in_heap(int slot, int index) {
  calendar.heap[index] = slot;
  forecast_of(slot)->heap_index = index;
}

// Fills the hole at `index` with `slot`, sifting it up or down as it needs.
static void reheap(int slot, int index) {
  const int32_t *heap = calendar.heap;
  while (index > 0 && comes_before(slot, heap[(index - 1) / 2])) {
    put_in_heap(heap[(index - 1) / 2], index);
    index = (index - 1) / 2;
  }
  for (int child; (child = 2 * index + 1) < calendar.heap_size; index = child) {
    if (child + 1 < calendar.heap_size) child += comes_before(heap[child + 1], heap[child]);
    if (!comes_before(heap[child], slot)) break;
    put_in_heap(heap[child], index);
  }
  put_in_heap(slot, index);
}

INLINE void add_to_heap(int slot) {
  forecast_of(slot)->place = IN_HEAP;
  reheap(slot, calendar.heap_size++);
}

INLINE int bucket_of(const Forecast *forecast) {
  return nearest_whole((forecast->time - leg_start()) * calendar.buckets_per_time);
}

void calendar_add(int slot, Meeting next) {
  Forecast *forecast = forecast_of(slot);
  if (IS_FULL && RARELY(forecast->place != NOWHERE)) {
    if (!is_sooner(&world.bodies[slot], next, (Meeting){forecast->time, forecast->other})) return;
    calendar_cancel(slot);
  }
  forecast->time = next.time;
  forecast->other = next.other;
  forecast->made = calendar.changes;
  int bucket = bucket_of(forecast);
  if (bucket <= calendar.current) {
    add_to_heap(slot);
    return;
  }
  forecast->place = IN_BUCKET;
  list_push(&calendar.buckets[bucket], slot, link_of);
}

void calendar_cancel(int slot) {
  Forecast *forecast = forecast_of(slot);
  if (forecast->place == IN_HEAP) {
    int index = forecast->heap_index;
    if (index != --calendar.heap_size) reheap(calendar.heap[calendar.heap_size], index);
  } else if (forecast->place == IN_BUCKET) {
    list_remove(&calendar.buckets[bucket_of(forecast)], slot, link_of);
  }
  forecast->place = NOWHERE;
}

// Sixteen at a time, since how many are empty cannot be foreseen. What it reads past the end is
// still in world.spare, which has room for one body more than the world.
INLINE int first_filled_from(int bucket) {
  for (;; bucket += 16) {
    const int32_t *heads = &calendar.buckets[bucket];
    unsigned empty = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 16; i += 4) empty |= lane_bits(four_at(heads + i) < 0) << i;
    if (empty != 0xFFFF) return bucket + __builtin_ctz(~empty);
  }
}

int calendar_next(void) {
  while (calendar.heap_size == 0) {
    calendar.current = IS_FULL ? first_filled_from(calendar.current + 1) : calendar.current + 1;
    if (calendar.current == calendar.bucket_count) return NO_SLOT;
    if (outgrows_cache() && calendar.current >= calendar.unread) {
      read_buckets_ahead();
      calendar.unread = calendar.current + READ_AHEAD_BUCKETS;
    }
    int first = calendar.buckets[calendar.current];
    if (IS_FULL && link_of(first)->next == NO_SLOT) {
      forecast_of(first)->place = NOWHERE;
      return first;
    }
    for (int slot = first, next; slot != NO_SLOT; slot = next) {
      next = forecast_of(slot)->link.next;
      add_to_heap(slot);
    }
  }
  int slot = calendar.heap[0];
  calendar_cancel(slot);
  return slot;
}
