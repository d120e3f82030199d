// Most bodies are in the grid's main tier, where a search is quick. Each of the others leaves a
// trail: it is listed in every patch of that tier's cells that its path comes near. So one list
// stands for all the other tiers. A body that has moved on stays listed, which costs only a sift.
// The trails are given up for the leg if a list grows long or the pages run out.
#ifndef BUNCE_TRAILS_H
#define BUNCE_TRAILS_H

#include "space/grid.h"

enum { PATCH_CELLS = 4 }; // in a row
enum { PAGE_SLOTS = 12, NO_PAGE = 0 };

// A cache line of a patch's list.
typedef struct {
  QuadInt slots[PAGE_SLOTS / 4]; // past the count they are 0, so that four can be read at once
  int count, next;
  int older;      // pages after it in the list
  unsigned large; // a bit for each that is larger than the tier's own, and so than its sieve
} Page;

// A rectangle of patches, each named by its first cell.
typedef struct {
  Cell low, high;
} Patches;

typedef struct {
  int tier;        // whose cells they are, or UNLISTED while there are no trails to go by
  uint16_t *heads; // by patch: its newest page. Cleared when a leg takes its first page.
  Page *pages;
  int last_page;
  Patches *latest; // by slot: where its last trail lies, if it has one
  bool *has_trail; // by slot. Cleared with the heads.
} Trails;

extern Trails trails;

// For each slot. The flag is given the room of a double, so that what follows is aligned.
#define TRAIL_BYTES (sizeof(Page) + sizeof(Patches) + sizeof(double))

// After calendar_open. Every sleeper must then leave its trail before any search goes by them.
void trails_open(void);

// For the rest of the leg.
INLINE void trails_give_up(void) { trails.tier = UNLISTED; }

// For a body that is not in the main tier: all that it will cover before its next forecast.
void leave_trail(int slot, Box swept);

INLINE bool has_trails(void) { return IS_FULL && trails.tier != UNLISTED; }
INLINE bool are_trails_blank(void) { return trails.last_page == NO_PAGE; }

INLINE bool leaves_trail(const Body *body) {
  return IS_FULL && RARELY(body->tier != trails.tier) && has_trails();
}

INLINE bool is_larger_than(const Tier *tier, const Body *body) {
  return (float)body->radius > tier->radius;
}

INLINE Cell patch_of(Cell cell) { return (Cell){cell.x & -PATCH_CELLS, cell.y}; }

INLINE uint16_t *head_over(const Tier *tier, Cell cell) {
  return &trails.heads[(key_of(tier, patch_of(cell)) & tier->mask) / PATCH_CELLS];
}

// Where the list begins of those that may meet a body in this loose cell.
INLINE int first_page_over(const Tier *tier, Cell cell) {
  return are_trails_blank() ? NO_PAGE : *head_over(tier, cell);
}

#endif
