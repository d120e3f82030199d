// Plans the grid's tiers for the bodies as they are now, and counting-sorts them by cell.
#include <string.h>

#include "space/grid.h"

#define SMALLEST_CELL 0.02 // px: keeps the cells of the widest box countable in 32 bits

typedef struct {
  Box bounds;
  double radius; // the largest
  double travel; // in all
  int count;
} Census;

static void take_census(Census classes[SORTED_TIERS]) {
  for (int i = 0; i < SORTED_TIERS; i++) classes[i] = (Census){.bounds = EMPTY_BOX};
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    if (body->flags & REMOVED) continue;
    Census *census = &classes[size_class(body->radius)];
    census->bounds = box_joined(census->bounds, (Box){body->position, body->position});
    census->radius = greater(census->radius, body->radius);
    // Capped, so that one bullet does not widen every search.
    census->travel += lesser(extent(body->velocity) * world.slice.span, 2 * body->radius);
    census->count++;
  }
}

static void add_tier(const Census *census) {
  double slack = SLACK_PER_TRAVEL * census->travel / census->count + LEAST_SLACK * census->radius;
  double reach = census->radius + slack + ROUNDING;
  Vec cells_per_px = (Vec){1, 0.5} / greater(reach, SMALLEST_CELL);
  Vec span = (census->bounds.high - census->bounds.low) * cells_per_px + (Vec){RUN_CELLS, 3};

  uint32_t size = FEWEST_CELLS;
  double cells = floor(span[X]) * floor(span[Y]);
  while (size < lesser(cells, MOST_CELLS_PER_BODY / 2.0 * census->count)) size *= 2;
  // Rows that cannot lie end to end are spread by the golden ratio, which suits any shape of crowd.
  uint32_t row_stride = cells <= size ? (uint32_t)span[X] : (uint32_t)(0.618034 * size) | 1;
  grid.tiers[grid.sorted_tiers++] = (Tier){.cells_per_px = cells_per_px,
                                           .looseness = 0.5 + slack * cells_per_px,
                                           .reach = reach,
                                           .radius = (float)census->radius,
                                           .starts = grid.starts + grid.cells,
                                           .row_stride = row_stride,
                                           .mask = size - 1};
  grid.cells += (int)size;
}

// From the largest class down, a class joins the tier above it unless it would crowd its cells.
static OUT_OF_LINE void plan_tiers(void) {
  Census classes[SORTED_TIERS], *open = NULL;
  take_census(classes);
  grid.sorted_tiers = grid.cells = 0;
  grid.plan_life = SORTS_PER_PLAN;
  for (int i = SORTED_TIERS - 1; i >= 0; i--) {
    Census *census = &classes[i];
    if (census->count == 0) continue;
    if (open &&
        census->count * square(open->radius / census->radius) <= TIER_CROWDING * open->count) {
      open->bounds = box_joined(open->bounds, census->bounds);
      open->travel += census->travel;
      open->count += census->count;
    } else {
      if (open) add_tier(open);
      open = census;
    }
    grid.tier_of_class[i] = grid.sorted_tiers;
  }
  if (open) add_tier(open);
}

static void forget_outliers(void) {
  for (int i = 0; i < grid.outlier_count; i++) {
    const Body *body = &world.bodies[grid.outliers[i]];
    *head_of(body->tier, body->cell) = NO_SLOT;
    grid.tiers[body->tier].count = 0;
  }
  grid.outlier_count = 0;
  grid.outlier_tiers = 0;
}

// Removed bodies are left out, so the awake list needs no pruning after this.
static void list_awake(void) {
  world.awake_flags &= ~REMOVED;
  int32_t *awake = world.awake;
  bool all_awake = world.sleeper_count == 0;
  int count = 0;
  for (int slot = 0, slots = world.slots; slot < slots; slot++) {
    if (all_awake || world.bodies[slot].flags & AWAKE) {
      awake[count++] = slot;
    } else {
      world.sketches[slot] = quad_of(world.bodies[slot].position, ORIGIN);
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

// Gives each body its cell, and notes where that cell is counted.
static void count_bodies(void) {
  int32_t *starts = grid.starts, *places = notes_for(SORTING);
  memset(starts, 0, (grid.cells + 1) * sizeof *starts);
  for (Body *body = world.bodies, *end = body + world.slots; body < end; body++, places++) {
    *places = NO_SLOT;
    if (RARELY(body->flags & REMOVED)) continue;
    int index = grid.tier_of_class[size_class(body->radius)];
    const Tier *tier = &grid.tiers[index];
    Cell cell = cell_at(tier, body->position);
    int32_t *count = &tier->starts[key_of(tier, cell) & tier->mask];
    body->tier = index;
    body->cell = cell;
    *places = (int32_t)(count - starts);
    ++*count;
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

void grid_sort(void) {
  world.phase = SORTING;
  bool outgrown = grid.outlier_count > world.ids.count / OUTLIERS_TO_PLAN;
  forget_outliers();
  if (--grid.plan_life < 0 || outgrown) plan_tiers();
  count_bodies();
  sum_counts();

  Body *unsorted = world.bodies, *sorted = spare_for(SORTING);
  int32_t *starts = grid.starts, *slots = world.slot_of;
  const int32_t *places = notes_for(SORTING);
  for (int from = world.slots - 1; from >= 0; from--) {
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
