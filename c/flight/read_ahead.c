#include "flight/read_ahead.h"

#include "flight/trails.h"

enum { MOST_READ = FORECASTS_PER_BUCKET * READ_AHEAD_BUCKETS };

// Goes along all the lists at once. Each forecast gives its own slot and its partner's.
static int list_due(int32_t slots[2 * MOST_READ]) {
  int32_t due[MOST_READ];
  int found = 0, end = calendar.current + READ_AHEAD_BUCKETS;
  for (int bucket = calendar.current; bucket < end && bucket < calendar.bucket_count; bucket++) {
    due[found] = calendar.buckets[bucket];
    found += due[found] != NO_FORECAST;
  }
  // The next loop reads what it writes, so by itself it would wait for each of these in turn.
  for (int i = 0; i < found; i++) prefetch(&calendar.pool[due[i]].next);
  for (int i = 0; i < found && found < MOST_READ; i++) {
    due[found] = calendar.pool[due[i]].next;
    found += due[found] != NO_FORECAST;
  }
  for (int i = 0; i < found; i++) prefetch(agenda_of(calendar.pool[due[i]].slot));
  int count = 0;
  for (int i = 0; i < found; i++) {
    const Forecast *forecast = &calendar.pool[due[i]];
    bool live = is_live(due[i]);
    slots[count] = forecast->slot;
    slots[count + 1] = forecast->other;
    count += live + (live & (forecast->other >= 0));
  }
  return count;
}

// Each loop needs what the one before it has fetched.
void read_buckets_ahead(void) {
  int32_t slots[2 * MOST_READ];
  int count = list_due(slots);
  for (int i = 0; i < count; i++) read_body_ahead(slots[i]);
  const Tier *tier = main_tier();
  uint32_t keys[2 * MOST_READ];
  for (int i = 0; i < count; i++) {
    const Body *body = &world.bodies[slots[i]];
    uint32_t key = keys[i] = key_of_first_run(tier, body->cell);
    if (!are_trails_blank()) prefetch(head_over(tier, body->cell));
    if (RARELY(body->flags & STEERED)) prefetch(traits_of(body));
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++, key += tier->row_stride) {
      prefetch(&tier->starts[key & tier->mask]);
      prefetch(&tier->starts[(key + RUN_CELLS) & tier->mask]);
    }
  }
  for (int i = 0; i < count; i++) {
    uint32_t key = keys[i];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++, key += tier->row_stride) {
      const Sketch *run = &world.sketches[tier->starts[key & tier->mask]];
      prefetch(run);
      prefetch(run + 7);
    }
  }
}
