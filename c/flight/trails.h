// Most bodies are in the grid's finest tier, where a search is quick. Each of the others leaves a
// trail: it is listed in every patch of that tier's cells that its path comes near. So one list
// stands for all the other tiers. It only grows, since a body that has moved on does no harm there.
// Sleepers leave nothing, so the trails count only while all bodies are awake.
#ifndef BUNCE_TRAILS_H
#define BUNCE_TRAILS_H

#include "space/grid.h"

enum { PATCH_CELLS = 4 }; // in a row
enum { PAGE_SLOTS = 12, NO_PAGE = 0 };

// A cache line of a patch's list.
typedef struct {
  QuadInt slots[PAGE_SLOTS / 4]; // past the count they are 0, so that four can be read at once
  int count, next;
  unsigned large; // a bit for each that is larger than the tier's own bodies
} Page;

// A rectangle of patches, each named by its first cell.
typedef struct {
  Cell low, high;
} Patches;

typedef struct {
  int tier;        // whose cells they are, or UNLISTED while the trails do not count
  uint16_t *heads; // by patch: its newest page. They are cleared when the first is taken.
  Page *pages;
  int last_page;
  Patches *latest; // by slot: where its last trail lies, if it has one
} Trails;

extern Trails trails;

// After calendar_open.
void trails_open(void);

// For a body that is not in the finest tier: all that it will cover before its next forecast.
void leave_trail(int slot, Box swept);

INLINE bool trails_count(void) { return IS_FULL && trails.tier != UNLISTED; }
INLINE bool are_trails_blank(void) { return trails.last_page == NO_PAGE; }

INLINE bool leaves_trail(const Body *body) {
  return IS_FULL && RARELY(body->tier != trails.tier) && trails_count();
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
