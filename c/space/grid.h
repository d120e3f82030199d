// Finds the bodies near a place.
//
// Bodies are sorted by cell, row after row, so the neighbours in a row are one run of memory.
// Sizes that differ much get tiers of their own. Cells map into a table a little larger than the
// number of bodies, wrapping round, so a huge empty box costs nothing.
//
// The cells are loose: a body may move a little way, its tier's slack, out of its own. One that
// goes further becomes an outlier: it keeps its slot, and is linked into a spatial hash at a tier
// that suits its size and its path. So one fast body slows no other, and a sleeping crowd is not
// sorted again.
//
// The order of the slots depends on the whole world, so no result may depend on it.
#ifndef BUNCE_GRID_H
#define BUNCE_GRID_H

#include "base/list.h"
#include "world/world.h"

// Each has tiers of its own: see ghosts.h.
enum { SOLIDS, FIRST_GHOSTS, LAYERS = IS_FULL ? 3 : 1, ALL_LAYERS = (1 << LAYERS) - 1 };

enum {
  SIZE_CLASSES = 36, // one for each power of two that a radius or a path can have
  CLASSES = LAYERS * SIZE_CLASSES,
  SORTED_TIERS = CLASSES, // at most
  ALL_TIERS = 2 * SORTED_TIERS,
  UNLISTED = ALL_TIERS,
  ANY_ROW = INT32_MIN,
  NO_SLOT = LIST_END,
};

// A sorted tier's cells are as tall as two of its bodies can reach, and half as wide. So a body's
// neighbours lie in three runs of five cells.
enum { RUN_CELLS = 5, FEWEST_CELLS = 64, MOST_CELLS_PER_BODY = 5 };
enum { SPARE_CELLS = SORTED_TIERS * FEWEST_CELLS };

#define SMALLEST_CELL 0.02 // px: keeps the cells of the widest box countable in 32 bits

typedef struct {
  Vec cells_per_px;
  Vec looseness;   // in cells: how far a centre can be from the middle of its cell
  double reach;    // px that an edge can be outside the cell
  float radius;    // of its largest body, or more
  float reach2;    // for the sieve, between two of its own
  int32_t *starts; // its part of grid.starts
  uint32_t row_stride, mask;
  union {
    float lead; // sorted: px that a body may be filed ahead of itself, a hair under the slack
    int count;  // of outliers
  };
} Tier;

typedef struct {
  int first_tier, end_tier; // sorted
  uint64_t outlier_classes; // a bit for each size in use
  Filter ghosts;            // the union of their filters, which does not agree with itself
} Layer;

typedef struct {
  Tier tiers[ALL_TIERS]; // the sorted ones, then those of the outliers
  int sorted_tiers;
  int main_tier;      // the one that had the most bodies when planned: flight is quickest there
  int main_count;     // how many
  double main_radius; // of the largest
  uint8_t tier_of_class[CLASSES];
  double units_per_px; // in a sketch
  int cells;           // in all the sorted tiers
  int plan_life;       // sorts until the tiers are planned again
  int legs;            // in a slice: see flight/leg.h
  int32_t *starts;     // for each cell, its first slot

  Layer layers[LAYERS];

  int32_t *heads;
  uint32_t head_mask;
  Link *links;       // by slot
  int32_t *outliers; // slots
  int outlier_count;

  int strays;      // searches in the last slice by bodies that an impact sent out of their cells
  int wear;        // the work that a sort would have saved since the last
  int64_t scanned; // bodies and cells looked at, by which the phases of a step bound their work
  int32_t *found;  // slots: the answer to the latest search; it lasts until the next, or a sort
} Grid;

extern Grid grid;

INLINE const Tier *main_tier(void) { return &grid.tiers[grid.main_tier]; }
INLINE const Tier *tier_of(const Body *body) { return &grid.tiers[body->tier]; }

INLINE bool grid_is_one_tier(void) { return grid.sorted_tiers <= 1 && grid.outlier_count <= 0; }

// Whether there are enough bodies for legs to pay, or a search in pieces.
INLINE bool is_crowd(void) { return IS_FULL && world.ids.count > FEW_BODIES * CROWD_SCALE; }

INLINE int leg_count(void) { return IS_FULL ? grid.legs : 1; }
INLINE double leg_span(void) { return world.slice.span / leg_count(); }

// For a new world, and after the arrays have moved.
void grid_empty(void);
void grid_reattach(void);

// Sorts the bodies, which changes their slots. `now` is 0, or in flight the start of a leg.
// grid_refresh sorts only when it will pay.
void grid_sort(double now);
void grid_refresh(void);

// A refresh, or the sort and the plan that the coming flight needs.
void grid_open_slice(void);

// For grid_sort, which must follow it.
void grid_plan(void);

// Whether a body that is new or has changed is like those of the main tier, and so needs no new
// plan.
bool grid_has_planned_for(const Body *body);

// Whether many bodies are far faster than was planned for, as after a blast. It goes by a sample.
bool grid_is_outrun(void);

// Lists a body as an outlier whose centre stays within `path`.
void grid_relist(Body *body, Box path);

// Finds the bodies whose edge is within `reach` of a box, and returns how many.
int grid_find(Box box, double reach);

// The same for those within `gap` of a body's edge, itself perhaps among them. It may leave out any
// that the body's filter lets through.
int grid_find_near(const Body *body, double gap);

// Only the others that its filter lets it meet. They come in order of id, unless it lies in a heap
// so deep that sorting them would cost too much.
int grid_find_neighbours(const Body *body, double gap);

INLINE Body *found_body(int index) { return &world.bodies[grid.found[index]]; }

// How many bodies the searches for a set of this many may look at, before the rest are given up.
INLINE int64_t scan_allowance(double searches) {
  return (int64_t)(BASE_SCANS + SCANS_PER_SEARCH * searches);
}

// Some bodies of one tier: the slots from `first` up to `end`, or those at such places in a list.
// Cells share the table, so a run can hold bodies from afar, and a body can come twice; but it
// comes only once with its own tier and its row or ANY_ROW.
typedef struct {
  const int32_t *list; // or NULL. Three more slots follow its end, to be read with the last.
  int first, end, tier, row;
} Run;

INLINE bool is_listed(const Run *run) { return IS_FULL && run->list; }

typedef void Visitor(void *context, const Run *run);

// Shows `visit` every body of these layers that may reach into an area, but for one sorted tier.
void grid_visit(Box area, unsigned layers, int skipped_tier, Visitor *visit, void *context);

// In cells.
INLINE Vec middle_of_cell(const Body *body) {
  return IS_FULL ? whole_xy_of(two_at(&body->cell)) : (Vec){body->cell.x, body->cell.y};
}

// Set in a lane if a point is outside the loose cell that has this middle.
INLINE VecMask lies_beyond(const Tier *tier, Vec middle, Vec point) {
  return vec_abs(point * tier->cells_per_px - middle) > tier->looseness;
}

// Set in a lane if searches would miss a body at that point.
INLINE VecMask leaves_cell(const Tier *tier, const Body *body, Vec point) {
  return lies_beyond(tier, middle_of_cell(body), point);
}

// Makes sure that they find it all the way from where it is to where it is going.
HOT void grid_follow(Body *body, Vec from, Vec to) {
  if (any(leaves_cell(tier_of(body), body, to))) grid_relist(body, box_between(from, to));
}

INLINE Cell cell_at(const Tier *tier, Vec point) {
  QuadInt bits = (QuadInt)(point * tier->cells_per_px + ROUNDER);
  return (Cell){bits[0], bits[2]};
}

INLINE uint32_t key_of(const Tier *tier, Cell cell) {
  return (uint32_t)cell.y * tier->row_stride + (uint32_t)cell.x;
}

// Rows that cannot lie end to end in a table are spread by the golden ratio, which suits any shape
// of crowd.
INLINE uint32_t spread_stride(uint32_t table_size) { return (uint32_t)(0.618034 * table_size) | 1; }

// Where the first of the three runs around a cell begins. The others follow, a row apart.
INLINE uint32_t key_of_first_run(const Tier *tier, Cell cell) {
  return key_of(tier, cell) - tier->row_stride - RUN_CELLS / 2;
}

HOT int32_t *head_of(int tier, Cell cell) {
  uint32_t key = (uint32_t)cell.x + (uint32_t)cell.y * 0x9E3779B1U + (uint32_t)tier * 0x85EBCA6BU;
  return &grid.heads[key & grid.head_mask];
}

// Sizes are classed by the power of two that they reach, from 2^-9 px up.
enum { SMALLEST_CLASS_POWER = -9 };

INLINE int size_class(double size) {
  int power = (int)((bits_of(size) - 1) >> 52) - 1022;
  return power - SMALLEST_CLASS_POWER; // the smallest radius is just over 2^-10
}

// Each layer has all the classes of sizes.
INLINE int class_in(int layer, double size) { return layer * SIZE_CLASSES + size_class(size); }

#endif
