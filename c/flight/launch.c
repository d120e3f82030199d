// The start of a leg: every awake body gets its first forecast.
#include "flight/calendar.h"
#include "flight/forecast.h"
#include "flight/pair.h"
#include "flight/search.h"
#include "flight/sieve.h"
#include "flight/sweep.h"
#include "flight/trails.h"
#include "world/material.h"

// Two calm bodies cannot have an impact, and any other that is awake finds them in its own search.
INLINE bool need_not_look(const Body *body) { return is_calm(body) && !world.has_light_sleepers; }

// Without a sweep, the rest will search in full anyway.
static void forecast_stops(int32_t *notes, bool swept) {
  for (int i = 0; i < world.awake_count; i++) {
    int slot = world.awake[i];
    if (notes[slot] == SEARCH_IN_FULL || (IS_FULL && !may_stop(slot))) continue;
    if (IS_FULL && !swept && !need_not_look(awake_body(i))) continue;
    if (forecast_stop(slot, leg_start()) && !IS_FULL) notes[slot] = SEARCH_IN_FULL;
  }
}

// The sweep leaves half of a body's pairs to its neighbours, and so sleepers must look too. Returns
// false if that costs more than a sweep would save, as it does where they lie in a heap.
static OUT_OF_LINE bool warn_of_sleepers(int idle) {
  int64_t scan_limit = grid.scanned + (int64_t)SCANS_PER_SEARCH * idle + world.awake_count;
  for (int slot = 0; slot < world.slots && grid.scanned < scan_limit; slot++) {
    const Body *body = &world.bodies[slot];
    if (body->flags & AWAKE) continue;
    notes_for(FLYING)[slot] = SEARCH_IN_FULL; // so that the sweep passes over it
    calendar_admit(slot);
    if (!(body->flags & REMOVED)) warn_of_sleeper(slot);
  }
  return grid.scanned < scan_limit;
}

// Without trails, a single outlier sends every search the long way round. But a few awake bodies
// lose less by that than by a look at every sleeper.
static OUT_OF_LINE void leave_sleepers_trails(void) {
  if (world.awake_count < world.slots / SLOTS_TO_TRAIL) trails_give_up();
  if (grid_is_one_tier()) return;
  for (int slot = 0; slot < world.slots && has_trails(); slot++) {
    const Body *body = &world.bodies[slot];
    if (leaves_trail(body) && !(body->flags & (AWAKE | REMOVED))) {
      leave_trail(slot, swept_by(body, 0, 0));
    }
  }
}

static int count_pressed(void) {
  int count = 0;
  for (int i = 0; world.awake_flags & PRESSED && i < world.awake_count; i++) {
    count += (awake_body(i)->flags & PRESSED) != 0;
  }
  return count;
}

// `idle` slots hold a body that is asleep or removed.
INLINE bool prepare_sweep(int pressed, int idle) {
  if (pressed + idle >= world.slots / 2 || grid.sorted_tiers == 0) return false;
  return idle == 0 || (IS_FULL && warn_of_sleepers(idle));
}

INLINE void launch_swept(int64_t scan_limit) {
  Candidates list;
  for (int first = 0, found = sweep(); first < found; first += SWEEP_STRIDE) {
    int count = list_candidates(first, found, list);
    for (const Candidate *next = list; next < list + count; next++) {
      const Body *body = &world.bodies[next->slot];
      if (RARELY(next->other == NO_SLOT)) {
        if (grid.scanned >= scan_limit) return;
        if (!IS_FULL || body->flags & AWAKE) forecast(next->slot, leg_start());
      } else {
        double time = time_to_body(body, &world.bodies[next->other], leg_start());
        if (time < leg_end()) calendar_add(next->slot, (Meeting){time, next->other});
      }
    }
  }
}

INLINE void launch_each(int64_t scan_limit) {
  for (int i = 0; i < world.awake_count && grid.scanned < scan_limit; i++) {
    int slot = world.awake[i];
    if (notes_for(FLYING)[slot] == SEARCH_IN_FULL || !need_not_look(awake_body(i))) {
      forecast(slot, leg_start());
    }
  }
}

// A body that is not plain searches in full, so the sweep need mind neither outliers nor other
// tiers.
void launch(int64_t scan_limit) {
  for (Tier *tier = grid.tiers; tier < grid.tiers + grid.sorted_tiers; tier++) {
    tier->reach2 = sieve_reach2(2.0 * tier->radius);
  }
  if (IS_FULL && grid.sorted_tiers > 0) leg.late_reach2 = late_reach2(2.0 * main_tier()->radius);
  sketch_paths(world.sketches, notes_for(FLYING));
  int idle = world.slots - world.awake_count;
  if (IS_FULL && tree.count > 0) mark_vicinity();
  if (IS_FULL) trails_open();
  if (IS_FULL && idle > 0) leave_sleepers_trails();
  bool swept = prepare_sweep(count_pressed(), idle);
  if (has_stops()) forecast_stops(notes_for(FLYING), swept);
  if (swept) {
    launch_swept(scan_limit);
  } else {
    launch_each(scan_limit);
  }
}
