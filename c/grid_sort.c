// Plans the grid's tiers for the bodies as they are now, and counting-sorts them by cell.
#include <string.h>

#include "grid.h"

#define SLACK_PER_TRAVEL 1.5 // of the mean travel in a slice; few bodies go further
#define SMALLEST_CELL 0.02   // px: keeps the cells of the widest box countable in 32 bits

typedef struct {
  Box bounds;
  double radius; // the largest
  double travel; // in all
  int count;
  int tier;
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

// Returns the number of cells. A row is as tall as a search, so that a search covers two; columns
// are narrow, since more of them cost a search nothing.
static int plan_tier(Tier *tier, const Census *census, int32_t *starts) {
  double slack = SLACK_PER_TRAVEL * census->travel / census->count + 0.05 * census->radius;
  double reach = census->radius + slack + OVERLAP_EPSILON;
  double height = 2 * (reach + census->radius) + slack;
  Vec cells_per_px = 1 / vec_max((Vec){height / 4, height}, both(SMALLEST_CELL));
  Vec span = (census->bounds.high - census->bounds.low) * cells_per_px + 3;

  uint32_t size = 2;
  double cells = floor(span[X]) * floor(span[Y]);
  while (size < lesser(cells, 2.0 * census->count)) size *= 2;
  // Rows that cannot lie end to end are spread by the golden ratio, which suits any shape of crowd.
  uint32_t row_stride = cells <= size ? (uint32_t)span[X] : (uint32_t)(0.618034 * size) | 1;
  *tier = (Tier){cells_per_px, slack * cells_per_px, reach, starts, row_stride, size - 1, 0};
  return (int)size;
}

// From the largest class down, a class joins the tier above it unless it would crowd its cells.
static int plan_tiers(Census classes[SORTED_TIERS]) {
  Census *open = NULL;
  int cells = 0;
  grid.sorted_tiers = 0;
  for (int i = SORTED_TIERS - 1; i >= 0; i--) {
    Census *census = &classes[i];
    if (census->count == 0) continue;
    if (open && census->count * square(open->radius / census->radius) <= 16.0 * open->count) {
      open->bounds = box_joined(open->bounds, census->bounds);
      open->travel += census->travel;
      open->count += census->count;
    } else {
      if (open) cells += plan_tier(&grid.tiers[open->tier], open, grid.starts + cells);
      open = census;
      grid.sorted_tiers++;
    }
    census->tier = grid.sorted_tiers - 1;
  }
  return open ? cells + plan_tier(&grid.tiers[open->tier], open, grid.starts + cells) : 0;
}

static void forget_strays(void) {
  for (int i = 0; i < grid.stray_count; i++) {
    const Body *body = &world.bodies[grid.strays[i]];
    *head_of(body->tier, body->cell.x, body->cell.y) = NO_SLOT;
    grid.tiers[body->tier].count = 0;
  }
  grid.stray_count = 0;
  grid.stray_tiers = 0;
}

INLINE int32_t *start_of(const Body *body) {
  const Tier *tier = &grid.tiers[body->tier];
  return &tier->starts[(body->cell.y * tier->row_stride + body->cell.x) & tier->mask];
}

// Removed bodies are left out, so the awake list needs no pruning after this.
static void list_awake(void) {
  world.awake_count = 0;
  world.awake_flags &= ~REMOVED;
  for (int slot = 0; slot < world.slots; slot++) {
    if (world.sleeper_count == 0 || world.bodies[slot].flags & AWAKE) {
      world.awake[world.awake_count++] = slot;
    }
  }
}

void grid_sort(void) {
  Census classes[SORTED_TIERS];
  forget_strays();
  take_census(classes);
  int cells = plan_tiers(classes);
  int32_t *starts = grid.starts;
  memset(starts, 0, (cells + 1) * sizeof *starts);

  Body *unsorted = world.bodies, *end = unsorted + world.slots, *sorted = world.spare;
  for (Body *body = unsorted; body < end; body++) {
    if (body->flags & REMOVED) continue;
    body->tier = classes[size_class(body->radius)].tier;
    body->cell = cell_at(&grid.tiers[body->tier], body->position);
    ++*start_of(body);
  }
  for (int cell = 0, total = 0; cell <= cells; cell++) starts[cell] = total += starts[cell];
  for (Body *body = end; body-- > unsorted;) {
    if (body->flags & REMOVED) continue;
    int slot = --*start_of(body);
    sorted[slot] = *body;
    world.slot_of[body->id] = slot;
  }

  world.bodies = sorted;
  world.spare = unsorted;
  world.slots = world.ids.count;
  grid.wear = 0;
  list_awake();
}
