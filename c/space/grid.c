// The grid between sorts: its outliers.
#include "space/grid.h"

#include <string.h>

#include "space/ghosts.h"

Grid grid;

void grid_empty(void) {
  grid = (Grid){.legs = IS_FULL};
  // An outlier's radius and half of its path are each at most its tier's size.
  double size = 1.0 / (1 << -SMALLEST_CLASS_POWER);
  for (int tier = SORTED_TIERS; tier < SORTED_TIERS + SIZE_CLASSES; tier++) {
    grid.tiers[tier] = (Tier){.cells_per_px = both(1 / (OUTLIER_CELL * size)),
                              .looseness = both(0.5 + 1 / OUTLIER_CELL),
                              .radius = (float)size,
                              .reach = 2 * size + ROUNDING};
    for (int layer = FIRST_GHOSTS; layer < LAYERS; layer++) {
      grid.tiers[tier + layer * SIZE_CLASSES] = grid.tiers[tier];
    }
    size *= 2;
  }
}

INLINE Link *link_of(int slot) { return &grid.links[slot]; }

static void link_outlier(const Body *body) {
  list_push(head_of(body->tier, body->cell), slot_of(body), link_of);
}

void grid_reattach(void) {
  int32_t *starts = grid.starts;
  for (Tier *tier = grid.tiers; tier < grid.tiers + grid.sorted_tiers; tier++) {
    tier->starts = starts;
    starts += tier->mask + 1;
  }
  uint32_t heads = 1;
  while (2 * heads <= (uint32_t)world.ids.capacity) heads *= 2;
  grid.head_mask = heads - 1;
  memset(grid.heads, LIST_END, heads * sizeof *grid.heads);
  for (int i = 0; i < grid.outlier_count; i++) link_outlier(&world.bodies[grid.outliers[i]]);
}

void grid_refresh(void) {
  if (grid.wear + grid.outlier_count > world.ids.count / WEAR_TO_SORT) grid_sort(0);
}

void grid_open_slice(void) {
  bool is_outrun = is_crowd() && grid_is_outrun();
  if (is_outrun) grid.plan_life = 0;
  // The sorts between legs cannot plan, so one that can must come before them.
  if (is_outrun || leg_count() > 1) {
    grid_sort(0);
  } else {
    grid_refresh();
  }
}

// Marks a tier of outliers as in use, or as no longer.
HOT void toggle_class(unsigned class) {
  unsigned layer = IS_FULL ? class / SIZE_CLASSES : SOLIDS;
  grid.layers[layer].outlier_classes ^= (uint64_t)1 << (class - layer * SIZE_CLASSES);
}

static void unlink_outlier(const Body *body) {
  list_remove(head_of(body->tier, body->cell), slot_of(body), link_of);
  if (--grid.tiers[body->tier].count == 0) toggle_class(body->tier - SORTED_TIERS);
}

OUT_OF_LINE void grid_relist(Body *body, Box path) {
  int slot = slot_of(body);
  if (body->tier >= SORTED_TIERS && body->tier != UNLISTED) {
    unlink_outlier(body);
  } else {
    grid.outliers[grid.outlier_count++] = slot;
  }
  int class = class_in(layer_of(body), greater(body->radius, extent(path.high - path.low) / 2));
  Tier *tier = &grid.tiers[SORTED_TIERS + class];
  if (tier->count++ == 0) toggle_class(class);
  body->tier = SORTED_TIERS + class;
  body->cell = cell_at(tier, (path.low + path.high) / 2);
  link_outlier(body);
}
