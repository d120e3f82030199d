// The grid between sorts: strays and searches.
#include "grid.h"

#include <string.h>

Grid grid;

void grid_reset(void) {
  grid.head_mask = 0;
  while (grid.head_mask * 2 + 1 <= (uint32_t)world.ids.capacity)
    grid.head_mask += grid.head_mask + 1;
  memset(grid.heads, NO_SLOT, (grid.head_mask + 1) * sizeof *grid.heads);
  grid.stray_count = 0;

  // A stray's radius and half of its path are each at most an eighth of its cell.
  double size = 1.0 / (1 << -SMALLEST_CLASS_POWER);
  for (int tier = SORTED_TIERS; tier < ALL_TIERS; tier++) {
    grid.tiers[tier] = (Tier){.cells_per_px = both(1 / (8 * size)),
                              .slack = both(1.0 / 8),
                              .reach = 2 * size + OVERLAP_EPSILON};
    size *= 2;
  }
  grid_sort();
}

void grid_refresh(void) {
  if (grid.wear + grid.stray_count > world.ids.count / 8) grid_sort();
}

static void unlink_stray(const Body *body) {
  Link link = grid.links[slot_of(body)];
  if (link.next != NO_SLOT) grid.links[link.next].previous = link.previous;
  if (link.previous != NO_SLOT) {
    grid.links[link.previous].next = link.next;
  } else {
    *head_of(body->tier, body->cell.x, body->cell.y) = link.next;
  }
  if (--grid.tiers[body->tier].count == 0) {
    grid.stray_tiers &= ~((uint64_t)1 << (body->tier - SORTED_TIERS));
  }
}

OUT_OF_LINE void grid_relist(Body *body, Box path) {
  int slot = slot_of(body);
  if (body->tier >= SORTED_TIERS && body->tier != UNLISTED) {
    unlink_stray(body);
  } else {
    grid.strays[grid.stray_count++] = slot;
  }
  int class = size_class(greater(body->radius, extent(path.high - path.low) / 2));
  Tier *tier = &grid.tiers[SORTED_TIERS + class];
  tier->count++;
  grid.stray_tiers |= (uint64_t)1 << class;
  body->tier = SORTED_TIERS + class;
  body->cell = cell_at(tier, (path.low + path.high) / 2);

  int32_t *head = head_of(body->tier, body->cell.x, body->cell.y);
  grid.links[slot] = (Link){NO_SLOT, *head};
  if (*head != NO_SLOT) grid.links[*head].previous = slot;
  *head = slot;
}

typedef struct {
  Box box;
  double reach;
  int count;
} Search;

INLINE void collect(void *context, int first, int end, int tier, int row) {
  Search *search = context;
  for (int slot = first; slot < end; slot++) {
    const Body *body = &world.bodies[slot];
    Vec away = body->position - vec_clamp(body->position, search->box);
    bool near = dot(away, away) <= square(body->radius + search->reach);
    bool once = (body->tier == tier) & ((body->cell.y == row) | (row == ANY_ROW));
    grid.found[search->count] = slot; // always written and sometimes kept, which needs no branch
    search->count += near & once;
  }
}

int grid_find(Box box, double reach) {
  Search search = {box, reach, 0};
  grid_visit(box_grown(box, reach), collect, &search);
  return search.count;
}
