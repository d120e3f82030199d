// The start of a leg. Most bodies meet nothing in it, and this is where that is found out
// cheaply, in loops with no branch that depends on a body.
#include "flight/calendar.h"
#include "flight/forecast.h"
#include "flight/pair.h"
#include "flight/read_ahead.h"
#include "flight/search.h"
#include "flight/sieve.h"
#include "flight/trails.h"
#include "world/material.h"

// The notes hold, by slot, the first cell of the run above a body, or this.
enum { SEARCH_IN_FULL = -1 };

// Returns the number of pressed bodies. The loop calls nothing, and so keeps its values in
// registers; what needs a call is left to note_stops.
static OUT_OF_LINE int sketch_paths(Sketch *restrict sketches, int32_t *restrict notes,
                                    Agenda *restrict agendas) {
  int index = grid.main_tier, pressed = 0;
  const Tier *tier = main_tier();
  for (int i = 0, count = world.awake_count; i < count; i++) {
    int slot = world.awake[i];
    const Body *body = &world.bodies[slot];
    uint32_t key = key_of_first_run(tier, body->cell) & tier->mask;
    bool plain = !strays(tier, body) & (body->tier == index);
    pressed += (body->flags & PRESSED) != 0;
    sketches[slot] = sketch_of(body);
    notes[slot] = plain ? (int32_t)key : SEARCH_IN_FULL;
    calendar_admit(&agendas[slot]);
  }
  return pressed;
}

// Two calm bodies cannot have an impact, and any other that is awake finds them in its own search.
INLINE bool need_not_look(const Body *body) { return is_calm(body) && !world.has_light_sleepers; }

// Without a sweep, the rest will search in full anyway.
static void note_stops(int32_t *notes, bool swept) {
  for (int i = 0; i < world.awake_count; i++) {
    int32_t *note = &notes[world.awake[i]];
    if (IS_FULL && !swept && !need_not_look(awake_body(i))) continue;
    if (*note != SEARCH_IN_FULL && may_stop_short(awake_body(i), leg_start()))
      *note = SEARCH_IN_FULL;
  }
}

// Sifts each body against those before it in its own run and all in the run above, which covers
// every pair of plain bodies once. That is nearly always four of each, and in a dense or fast gas
// eight, which the lean core leaves to a search in full. Lists in grid.found those that need more,
// and returns how many; for each, its note is then its only candidate or SEARCH_IN_FULL.
static OUT_OF_LINE int sweep(const Tier *tier) {
  const int32_t *starts = tier->starts;
  const Sketch *sketches = world.sketches;
  int32_t *notes = notes_for(FLYING), *found = grid.found;
  uint32_t row_stride = tier->row_stride, mask = tier->mask;
  Quad reach2 = all(tier->reach2);
  int count = 0;
  for (int slot = 0, slots = world.slots; slot < slots; slot++) {
    uint32_t above = notes[slot], beside = (above + row_stride) & mask;
    int note = SEARCH_IN_FULL;
    unsigned passed = 1;
    if (above <= mask - RUN_CELLS && beside <= mask - RUN_CELLS && slot >= 8) {
      int first = starts[above], before = slot - 8;
      int overhead = starts[above + RUN_CELLS] - first, behind = slot - starts[beside];
      Shorts path = shorts_of(sketches[slot], sketches[slot]);
      // Bits 0 to 7 are for the run above, and 8 to 15 for the slots before.
      passed = sift_leg(reach2, relative_run(path, &sketches[first]));
      passed |= sift_leg(reach2, relative_run(path, &sketches[before + 4])) << 12;
      bool overflows = (overhead > 4) | (behind > 4);
      if (IS_FULL && RARELY(overflows)) {
        passed |= sift_leg(reach2, relative_run(path, &sketches[first + 4])) << 4;
        passed |= sift_leg(reach2, relative_run(path, &sketches[before])) << 8;
        overflows = (overhead > 8) | (behind > 8);
      }
      bool several = passed & (passed - 1);
      int only = __builtin_ctz(passed | 1 << 16) + (passed < 1 << 8 ? first : before - 8);
      note = (overflows | several | (only >= slots)) ? SEARCH_IN_FULL : only;
      passed |= overflows;
    }
    notes[slot] = note;
    found[count] = slot;
    count += passed != 0;
  }
  return count;
}

// The sweep leaves half of a body's pairs to its neighbours, and so sleepers must look too. They
// look only now, before any body has left its cell, so their trails must be there for those that
// do. Returns false if that costs more than a sweep would save, as it does where they lie in a
// heap.
static OUT_OF_LINE bool warn_of_sleepers(int idle) {
  int64_t scan_limit = grid.scanned + (int64_t)SCANS_PER_SEARCH * idle + world.awake_count;
  for (int slot = 0; slot < world.slots && grid.scanned < scan_limit; slot++) {
    const Body *body = &world.bodies[slot];
    if (body->flags & AWAKE) continue;
    notes_for(FLYING)[slot] = SEARCH_IN_FULL; // so that the sweep passes over it
    calendar_admit(agenda_of(slot));
    if (body->flags & REMOVED) continue;
    warn_of_sleeper(slot);
    if (leaves_trail(body)) leave_trail(slot, swept_by(body, 0, 0));
  }
  return grid.scanned < scan_limit;
}

// `idle` slots hold a body that is asleep or removed.
INLINE bool prepare_sweep(int pressed, int idle) {
  if (pressed + idle >= world.slots / 2 || grid.sorted_tiers == 0) return false;
  return idle == 0 || (IS_FULL && warn_of_sleepers(idle));
}

// A body that is not plain searches in full, so the sweep need mind neither outliers nor other
// tiers.
void launch(int64_t scan_limit) {
  for (Tier *tier = grid.tiers; tier < grid.tiers + grid.sorted_tiers; tier++) {
    tier->reach2 = sieve_reach2(2.0 * tier->radius);
  }
  int pressed = sketch_paths(world.sketches, notes_for(FLYING), agenda_of(0));
  int idle = world.slots - world.awake_count;
  if (IS_FULL) trails_open();
  bool swept = prepare_sweep(pressed, idle);
  if (IS_FULL && idle > 0 && !swept) trails_give_up(); // the sleepers have left none, or not all
  if (has_stops()) note_stops(notes_for(FLYING), swept);
  int count = swept ? sweep(main_tier()) : world.awake_count;

  for (int i = 0; i < count && grid.scanned < scan_limit; i++) {
    if (swept && outgrows_cache() && i % READ_AHEAD_STRIDE == 0) read_found_ahead(i, count);
    int slot = (swept ? grid.found : world.awake)[i], note = notes_for(FLYING)[slot];
    const Body *body = &world.bodies[slot];
    if (IS_FULL && idle > 0 && !(body->flags & AWAKE)) continue;
    if (note == SEARCH_IN_FULL || !(swept || need_not_look(body))) {
      forecast(slot, leg_start(), NO_SLOT);
    } else if (swept) {
      double time = time_to_body(body, &world.bodies[note], leg_start());
      if (time < leg_end()) calendar_add(slot, (Meeting){time, note});
    }
  }
}
