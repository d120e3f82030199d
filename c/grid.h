// Finds the bodies near a place.
//
// Bodies are sorted by cell, row after row, so the neighbours in a row are one run of memory.
// Sizes that differ much get tiers of their own. Cells map into a table a little larger than the
// number of bodies, wrapping round, so a huge empty box costs nothing.
//
// A body may wander a little way, its tier's slack, out of its cell. One that goes further becomes
// a stray: it keeps its slot, and is linked into a hash table at a tier that suits its size and its
// path. So one fast body slows no other, and a sleeping crowd is not sorted again.
#ifndef BUNCE_GRID_H
#define BUNCE_GRID_H

#include "world.h"

enum {
  SORTED_TIERS = 36, // one for each power of two that a radius or a path can have
  ALL_TIERS = 2 * SORTED_TIERS,
  UNLISTED = ALL_TIERS,
  ANY_ROW = -1,
  NO_SLOT = -1,
};

typedef struct {
  Vec cells_per_px;
  Vec slack;    // in cells
  double reach; // px that a body's edge can be from its cell
  int32_t *starts;
  uint32_t row_stride, mask;
  int count;
} Tier;

typedef struct {
  int32_t previous, next;
} Link;

typedef struct {
  Tier tiers[ALL_TIERS]; // the sorted ones, then those of the strays
  int sorted_tiers;
  int32_t *starts; // for each cell, its first slot

  uint64_t stray_tiers; // a bit for each in use
  int32_t *heads;
  uint32_t head_mask;
  Link *links;     // by slot
  int32_t *strays; // slots
  int stray_count;

  int wear;       // the work that a sort would have saved since the last
  double scanned; // bodies and cells looked at, by which the phases of a step bound their work
  int32_t *found; // slots: the answer to the latest search
} Grid;

extern Grid grid;

// After the arrays have moved.
void grid_reset(void);

// Sorts the bodies, which changes their slots. grid_refresh does so only when it will pay.
void grid_sort(void);
void grid_refresh(void);

// Lists a body as a stray whose centre stays within `path`.
void grid_relist(Body *body, Box path);

// Finds the bodies whose edge is within `reach` of a box or a point, and returns how many.
int grid_find(Box box, double reach);
INLINE int grid_find_near(Vec point, double reach) { return grid_find((Box){point, point}, reach); }
INLINE Body *found_body(int index) { return &world.bodies[grid.found[index]]; }

// The value of grid.scanned at which a phase that begins now gives up. Only thousands of bodies on
// top of each other come near it.
INLINE double grid_scan_limit(void) { return grid.scanned + 4e6 + 256.0 * world.awake_count; }

// Makes sure that searches find a body all the way from where it is to where it is going.
INLINE void grid_follow(Body *body, Vec from, Vec to) {
  const Tier *tier = &grid.tiers[body->tier];
  Vec in_cell = to * tier->cells_per_px - (Vec){body->cell.x, body->cell.y};
  if (RARELY(!box_holds((Box){-tier->slack, tier->slack + 1}, in_cell))) {
    grid_relist(body, box_between(from, to));
  }
}

INLINE Cell cell_at(const Tier *tier, Vec point) {
  Vec cell = vec_clamp(point * tier->cells_per_px, (Box){ORIGIN, both(1e9)});
#ifdef __wasm_simd128__
  QuadInt whole = (QuadInt)wasm_i32x4_trunc_sat_f64x2_zero((v128_t)cell);
  return (Cell){whole[X], whole[Y]};
#else
  return (Cell){(int32_t)cell[X], (int32_t)cell[Y]};
#endif
}

INLINE int32_t *head_of(int tier, int32_t x, int32_t y) {
  uint32_t key = (uint32_t)x + (uint32_t)y * 0x9E3779B1U + (uint32_t)tier * 0x85EBCA6BU;
  return &grid.heads[key & grid.head_mask];
}

// Receives the slots from `first` up to `end`. Cells share the table, so a run can hold bodies from
// afar, and a body can come twice; but it comes only once with its own tier and its row or ANY_ROW.
typedef void Visitor(void *context, int first, int end, int tier, int row);

INLINE int visit_sorted(int index, Box area, Visitor *visit, void *context) {
  const Tier *tier = &grid.tiers[index];
  Cell low = cell_at(tier, area.low - tier->reach), high = cell_at(tier, area.high + tier->reach);
  uint32_t columns = high.x - low.x + 1, size = tier->mask + 1;
  uint32_t key = low.y * tier->row_stride + low.x;
  if (RARELY((uint64_t)columns * (uint32_t)(high.y - low.y + 1) >= size)) {
    low.y = high.y = ANY_ROW;
    key = 0;
    columns = size;
  }
  int scanned = 0;
  for (int row = low.y; row <= high.y; row++, key += tier->row_stride) {
    uint32_t first = key & tier->mask, end = first + columns;
    if (RARELY(end > size)) {
      visit(context, tier->starts[0], tier->starts[end - size], index, row);
      end = size;
    }
    visit(context, tier->starts[first], tier->starts[end], index, row);
    scanned += 1 + tier->starts[end] - tier->starts[first];
  }
  return scanned;
}

INLINE int visit_strays(int index, Box area, Visitor *visit, void *context) {
  const Tier *tier = &grid.tiers[index];
  Cell low = cell_at(tier, area.low - tier->reach), high = cell_at(tier, area.high + tier->reach);
  int64_t cells = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1);
  if (RARELY(cells > 9 && cells > grid.stray_count)) {
    for (int i = 0; i < grid.stray_count; i++) {
      visit(context, grid.strays[i], grid.strays[i] + 1, index, ANY_ROW);
    }
    return grid.stray_count;
  }
  // Usually there is none, which four loads and one branch can tell.
  if (high.x - low.x < 2 && high.y - low.y < 2 &&
      (*head_of(index, low.x, low.y) & *head_of(index, high.x, low.y) &
       *head_of(index, low.x, high.y) & *head_of(index, high.x, high.y)) == NO_SLOT) {
    return 0;
  }
  int scanned = (int)cells;
  for (int32_t y = low.y; y <= high.y; y++) {
    for (int32_t x = low.x; x <= high.x; x++) {
      for (int slot = *head_of(index, x, y); slot != NO_SLOT; slot = grid.links[slot].next) {
        if (world.bodies[slot].cell.x == x) visit(context, slot, slot + 1, index, y);
        scanned++;
      }
    }
  }
  return scanned;
}

// Shows `visit` every body that may reach into an area, and returns the work that this took. It is
// inlined so that the visitor is too.
INLINE int grid_visit(Box area, Visitor *visit, void *context) {
  int scanned = 0;
  for (int tier = 0; tier < grid.sorted_tiers; tier++) {
    scanned += visit_sorted(tier, area, visit, context);
  }
  for (uint64_t tiers = grid.stray_tiers; tiers; tiers &= tiers - 1) {
    scanned += visit_strays(SORTED_TIERS + __builtin_ctzll(tiers), area, visit, context);
  }
  grid.scanned += scanned;
  return scanned;
}

// Sizes are classed by the power of two that they reach, from 2^-9 px up.
enum { SMALLEST_CLASS_POWER = -9 };

INLINE int size_class(double size) {
  union {
    double value;
    uint64_t bits;
  } number = {size};
  int power = (int)((number.bits - 1) >> 52) - 1022;
  return power - SMALLEST_CLASS_POWER; // the smallest radius is just over 2^-10
}

#endif
