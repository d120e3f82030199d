// Counting-sorts the bodies by cell.
#include <string.h>

#include "space/ghosts.h"
#include "space/grid.h"
#include "space/sketch.h"
#include "world/material.h"
#include "world/path.h"

static void forget_outliers(void) {
  for (int i = 0; i < grid.outlier_count; i++) {
    const Body *body = &world.bodies[grid.outliers[i]];
    *head_of(body->tier, body->cell) = NO_SLOT;
    grid.tiers[body->tier].count = 0;
  }
  grid.outlier_count = 0;
  for (int layer = 0; layer < LAYERS; layer++) grid.layers[layer].outlier_classes = 0;
}

// With no sleepers, the awake are 0, 1, 2 and so on. Returns how many it has listed.
INLINE int list_by_fours(void) {
  QuadInt *four = (QuadInt *)world.awake, next = {0, 1, 2, 3};
  for (QuadInt *end = four + world.slots / 4; four < end; next += 4) *four++ = next;
  return next[0];
}

// Removed bodies are left out, so the awake list needs no pruning after this.
static void list_awake(void) {
  world.awake_flags &= ~REMOVED;
  int32_t *awake = world.awake;
  bool all_awake = world.sleeper_count == 0;
  if (IS_FULL || all_awake) world.has_light_sleepers = false; // the full core counts afresh
  int count = IS_FULL && all_awake ? list_by_fours() : 0;
  for (int slot = count, slots = world.slots; slot < slots; slot++) {
    if (all_awake || world.bodies[slot].flags & AWAKE) {
      awake[count++] = slot;
    } else {
      sketch_sleeper(slot);
      if (IS_FULL) world.has_light_sleepers |= !is_calm(&world.bodies[slot]);
    }
  }
  world.awake_count = count;
}

// Assignment would compile to memory.copy, which is a call out of wasm.
INLINE void copy_body(Body *to, const Body *from) {
  typedef Quad __attribute__((may_alias)) Quarter;
  _Static_assert(sizeof(Body) == 4 * sizeof(Quarter), "a body is one cache line");
  const Quarter *source = (const Quarter *)from;
  Quarter *target = (Quarter *)to, a = source[0], b = source[1], c = source[2], d = source[3];
  target[0] = a, target[1] = b, target[2] = c, target[3] = d;
}

// A body is filed where it will be halfway through the leg, so its slack serves it both ways.
INLINE Vec filing_point(const Tier *tier, const Body *body, double now, double half_leg) {
  if (!IS_FULL) return body->position;
  return position_at(body, now) +
         vec_clamp(body->velocity * half_leg, box_around(ORIGIN, tier->lead));
}

// A quick test. It says no of a body that has a filter, and in the lean core of every body.
INLINE bool belongs_in(int tier, const Body *body) {
  return IS_FULL && !(body->flags & (REMOVED | FILTERED)) &&
         grid.tier_of_class[class_in(SOLIDS, body->radius)] == tier;
}

// Gives each body its cell, and notes where that cell is counted. Most bodies follow one of the
// same tier, which the inner loop keeps in registers.
static void place_bodies(double now) {
  int32_t *places = notes_for(SORTING);
  double half_leg = leg_span() / 2;
  for (Body *body = world.bodies, *end = body + world.slots; body < end;) {
    if (RARELY(body->flags & REMOVED)) {
      *places++ = NO_SLOT;
      body++;
      continue;
    }
    int index = grid.tier_of_class[class_in(layer_of(body), body->radius)];
    const Tier tier = grid.tiers[index];
    int first = (int)(tier.starts - grid.starts);
    do {
      Cell cell = cell_at(&tier, filing_point(&tier, body, now, half_leg));
      body->tier = index;
      body->cell = cell;
      *places++ = first + (int)(key_of(&tier, cell) & tier.mask);
    } while (++body < end && belongs_in(index, body));
  }
}

// In one loop with the above, each body would wait for the address of the last one's count.
static void count_bodies(void) {
  int32_t *starts = grid.starts;
  memset(starts, 0, (grid.cells + 1) * sizeof *starts);
  for (const int32_t *place = notes_for(SORTING), *end = place + world.slots; place < end;
       place++) {
    if (!RARELY(*place == NO_SLOT)) starts[*place]++;
  }
}

// Turns the counts into the slot at which each cell ends, four at a time.
static void sum_counts(void) {
  QuadInt total = {0}, none = {0};
  for (QuadInt *four = (QuadInt *)grid.starts, *end = four + grid.cells / 4; four < end; four++) {
    QuadInt sums = *four + SHUFFLE(none, *four, 3, 4, 5, 6);
    sums += SHUFFLE(none, sums, 2, 3, 4, 5);
    *four = sums + total;
    total += SHUFFLE(sums, sums, 3, 3, 3, 3); // the next round waits for one addition only
  }
  grid.starts[grid.cells] = world.ids.count;
}

void grid_sort(double now) {
  world.phase = SORTING;
  bool outgrown = grid.outlier_count > world.ids.count / OUTLIERS_TO_PLAN;
  forget_outliers();
  bool in_flight = now > 0; // where a bent path's position is not that of its body
  if ((--grid.plan_life < 0 || outgrown) && !in_flight) grid_plan();
  place_bodies(now);
  count_bodies();
  sum_counts();

  Body *unsorted = world.bodies, *sorted = spare_for(SORTING);
  int32_t *starts = grid.starts, *slots = world.slot_of;
  const int32_t *places = notes_for(SORTING);
  for (int from = world.slots - 1; from >= 0; from--) {
    // Most land near where they were, and a write waits longer for memory than a read does.
    if (IS_FULL && from >= SORT_READ_AHEAD) prefetch(&sorted[from - SORT_READ_AHEAD]);
    if (RARELY(places[from] == NO_SLOT)) continue;
    int slot = slots[unsorted[from].id] = --starts[places[from]];
    copy_body(&sorted[slot], &unsorted[from]);
  }

  world.bodies = sorted;
  world.spare = unsorted;
  world.slots = world.ids.count;
  grid.wear = 0;
  list_awake();
}
