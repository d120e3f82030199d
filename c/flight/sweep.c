// A plain body's note is first the cell at which the run above it begins. The sweep turns that into
// a bit for each candidate: SWEPT_RUN for that run, and then as many for the slots before its own.
#include "flight/sweep.h"

#include "flight/calendar.h"
#include "flight/forecast.h"
#include "flight/sieve.h"

// The loop calls nothing, and so keeps its values in registers.
OUT_OF_LINE void sketch_paths(Sketch *restrict sketches, int32_t *restrict notes) {
  int index = grid.main_tier;
  const Tier tier = *main_tier();
  for (const int32_t *slot = world.awake, *end = slot + world.awake_count; slot < end; slot++) {
    const Body *body = &world.bodies[*slot];
    uint32_t key = key_of_first_run(&tier, body->cell) & tier.mask;
    bool plain = !strays(&tier, body) & (body->tier == index);
    sketches[*slot] = sketch_of(body);
    notes[*slot] = plain ? (int32_t)key : SEARCH_IN_FULL;
  }
}

// Sifts each body against those before it in its own run and all in the run above. That is nearly
// always four of each, and in a dense or fast gas eight, which the lean core leaves to a search in
// full. Were `reach2` not an argument, V8 would work it out again for each body.
static APART int sweep_tier(const Tier *tier, QuadInt reach2) {
  const int32_t *starts = tier->starts;
  const Sketch *sketches = world.sketches;
  int32_t *notes = notes_for(FLYING), *found = grid.found;
  uint32_t row_stride = tier->row_stride, mask = tier->mask;
  for (int slot = 0, slots = world.slots; slot < slots; slot++) {
    uint32_t above = notes[slot], beside = (above + row_stride) & mask;
    unsigned passed = SEARCH_IN_FULL;
    if (((above + RUN_CELLS) | (beside + RUN_CELLS)) <= mask && slot >= SWEPT_RUN) {
      int first = starts[above], before = slot - SWEPT_RUN;
      int overhead = starts[above + RUN_CELLS] - first, behind = slot - starts[beside];
      Shorts path = shorts_of(sketches[slot], sketches[slot]);
      passed = sift_leg(reach2, relative_run(path, &sketches[first]));
      passed |= sift_leg(reach2, relative_run(path, &sketches[before + 4])) << (SWEPT_RUN + 4);
      int longer = overhead > behind ? overhead : behind;
      if (RARELY(longer > 4)) {
        passed |= sift_leg(reach2, relative_run(path, &sketches[first + 4])) << 4;
        passed |= sift_leg(reach2, relative_run(path, &sketches[before])) << SWEPT_RUN;
        if (!IS_FULL || longer > SWEPT_RUN) passed = SEARCH_IN_FULL;
      }
    }
    notes[slot] = (int32_t)passed;
    *found = slot;
    found += passed != 0;
  }
  return (int)(found - grid.found);
}

int sweep(void) { return sweep_tier(main_tier(), (QuadInt){0} + (int32_t)main_tier()->reach2); }

// In loops this short, the waits for memory overlap. The lean core's calendar cannot choose the
// soonest of several forecasts for a body, so there such a body searches in full.
APART int list_candidates(int first, int found, Candidates list) {
  const Tier *tier = main_tier();
  int count = 0;
  for (int i = first; i < first + SWEEP_STRIDE && i < found; i++) {
    int slot = grid.found[i];
    unsigned passed = notes_for(FLYING)[slot];
    if (RARELY(passed == SEARCH_IN_FULL || (!IS_FULL && passed & (passed - 1)))) {
      list[count++] = (Candidate){slot, NO_SLOT};
      continue;
    }
    int above = tier->starts[key_of_first_run(tier, world.bodies[slot].cell) & tier->mask];
    do {
      int bit = __builtin_ctz(passed);
      int other = bit + (bit < SWEPT_RUN ? above : slot - 2 * SWEPT_RUN);
      list[count] = (Candidate){slot, other};
      count += other < world.slots;
    } while (IS_FULL && RARELY(passed &= passed - 1));
  }
  for (int i = 0; IS_FULL && i < count; i++) {
    prefetch(&world.bodies[list[i].other == NO_SLOT ? 0 : list[i].other]);
    prefetch(agenda_of(list[i].slot));
  }
  return count;
}
