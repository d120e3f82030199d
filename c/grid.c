// The grid between sorts: strays and searches.
#include "grid.h"

#include <string.h>

Grid grid;

void grid_reset(void) {
  grid.head_mask = 0;
  while (grid.head_mask * 2 + 1 <= (uint32_t)world.ids.capacity)
    grid.head_mask += grid.head_mask + 1;
  memset(grid.heads, NO_SLOT, (grid.head_mask + 1) * sizeof *grid.heads);
  grid.stray_count = grid.plan_life = 0;

  // A stray's radius and half of its path are each at most an eighth of its cell.
  double size = 1.0 / (1 << -SMALLEST_CLASS_POWER);
  for (int tier = SORTED_TIERS; tier < ALL_TIERS; tier++) {
    grid.tiers[tier] = (Tier){.cells_per_px = both(1 / (8 * size)),
                              .leash = both(0.5 + 1.0 / 8),
                              .radius = (float)size,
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
    *head_of(body->tier, body->cell) = link.next;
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

  int32_t *head = head_of(body->tier, body->cell);
  grid.links[slot] = (Link){NO_SLOT, *head};
  if (*head != NO_SLOT) grid.links[*head].previous = slot;
  *head = slot;
}

static void visit_run(int first, int end, int tier, int row, Visitor *visit, void *context) {
  grid.scanned += 1 + end - first;
  if (first < end) visit(context, first, end, tier, row);
}

static void visit_sorted(int index, Cell low, Cell high, Visitor *visit, void *context) {
  const Tier *tier = &grid.tiers[index];
  uint32_t columns = high.x - low.x + 1, size = tier->mask + 1, key = key_of(tier, low);
  if ((uint64_t)columns * (high.y - low.y + 1) >= size) {
    low.y = high.y = ANY_ROW;
    key = 0;
    columns = size;
  }
  for (int row = low.y; row <= high.y; row++, key += tier->row_stride) {
    uint32_t first = key & tier->mask, end = first + columns;
    if (RARELY(end > size)) {
      visit_run(tier->starts[0], tier->starts[end - size], index, row, visit, context);
      end = size;
    }
    visit_run(tier->starts[first], tier->starts[end], index, row, visit, context);
  }
}

static void visit_strays(int tier, Cell low, Cell high, Visitor *visit, void *context) {
  int64_t cells = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1);
  // Usually there is none, which four loads and one branch can tell.
  if (((high.x - low.x) | (high.y - low.y)) < 2 &&
      (*head_of(tier, low) & *head_of(tier, (Cell){high.x, low.y}) &
       *head_of(tier, (Cell){low.x, high.y}) & *head_of(tier, high)) == NO_SLOT) {
    return;
  }
  if (RARELY(cells > 9 && cells > grid.stray_count)) {
    for (int i = 0; i < grid.stray_count; i++) {
      visit_run(grid.strays[i], grid.strays[i] + 1, tier, ANY_ROW, visit, context);
    }
    return;
  }
  grid.scanned += cells;
  for (Cell cell = low; cell.y <= high.y; cell.y++) {
    for (cell.x = low.x; cell.x <= high.x; cell.x++) {
      for (int slot = *head_of(tier, cell); slot != NO_SLOT; slot = grid.links[slot].next) {
        if (world.bodies[slot].cell.x == cell.x)
          visit_run(slot, slot + 1, tier, cell.y, visit, context);
      }
    }
  }
}

OUT_OF_LINE void grid_visit(Box area, int skipped_tier, Visitor *visit, void *context) {
  uint64_t stray_tiers = grid.stray_tiers;
  for (int next = 0; next < grid.sorted_tiers || stray_tiers;) {
    int index = next++;
    if (index >= grid.sorted_tiers) {
      index = SORTED_TIERS + __builtin_ctzll(stray_tiers);
      stray_tiers &= stray_tiers - 1;
    }
    if (index == skipped_tier) continue;
    const Tier *tier = &grid.tiers[index];
    Cell low = cell_at(tier, area.low - tier->reach), high = cell_at(tier, area.high + tier->reach);
    if (index < SORTED_TIERS) {
      visit_sorted(index, low, high, visit, context);
    } else {
      visit_strays(index, low, high, visit, context);
    }
  }
}

typedef struct {
  Box box;
  double reach;
  int count;
} Search;

static void collect(void *context, int first, int end, int tier, int row) {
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
  Box area = box_grown(box, reach), floor = {ORIGIN, world.size}; // no centre lies beyond it
  area = (Box){vec_clamp(area.low, floor), vec_clamp(area.high, floor)};
  grid_visit(area, UNLISTED, collect, &search);
  return search.count;
}

OUT_OF_LINE int grid_find_near(Vec point, double reach) {
  return grid_find((Box){point, point}, reach);
}
