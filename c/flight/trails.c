#include "flight/trails.h"

#include <string.h>

#include "contact/batch.h"
#include "flight/calendar.h"

_Static_assert(sizeof(Page) == sizeof(Body), "a page is one cache line");
_Static_assert(CALENDAR_BYTES + MOST_CELLS_PER_BODY <= sizeof(Body) &&
                   CALENDAR_EXTRA_BYTES + FEWEST_CELLS <= EXTRA_SPARE_BYTES,
               "the heads follow the calendar in world.spare");

#define NO_PATCHES ((Patches){.low = {1, 1}, .high = {0, 0}})

Trails trails;

void trails_open(void) {
  Page *pages = (Page *)batches;
  trails = (Trails){.tier = grid.sorted_tiers > 0 ? grid.main_tier : UNLISTED,
                    .heads = calendar_end(),
                    .pages = pages,
                    .latest = (Patches *)(pages + world.slots)};
  trails.has_trail = (bool *)(trails.latest + world.slots);
}

// There is one for each body, as far as a head can count.
static int pages_left(void) {
  return (world.slots < UINT16_MAX ? world.slots : UINT16_MAX) - 1 - trails.last_page;
}

static void clear_heads(const Tier *tier) {
  memset(trails.heads, NO_PAGE, (tier->mask + 1) / PATCH_CELLS * sizeof *trails.heads);
  memset(trails.has_trail, false, world.slots);
  // So an empty list takes a page as a full one does.
  trails.pages[NO_PAGE] = (Page){.count = PAGE_SLOTS, .older = -1};
}

INLINE void enter(uint16_t *head, int slot, bool is_large) {
  Page *page = &trails.pages[*head];
  if (page->count == PAGE_SLOTS) {
    int older = page->older + 1;
    if (older == LONGEST_TRAIL_LIST) trails_give_up();
    page = &trails.pages[++trails.last_page];
    *page = (Page){.next = *head, .older = older};
    *head = trails.last_page;
  }
  page->large |= is_large << page->count;
  ((int32_t *)page->slots)[page->count++] = slot;
}

INLINE bool holds(Patches patches, Cell patch) {
  return (patch.x >= patches.low.x) & (patch.x <= patches.high.x) & (patch.y >= patches.low.y) &
         (patch.y <= patches.high.y);
}

void leave_trail(int slot, Box swept) {
  const Tier *tier = &grid.tiers[trails.tier];
  Cell low = patch_of(cell_at(tier, swept.low - tier->reach)),
       high = patch_of(cell_at(tier, swept.high + tier->reach));
  Patches listed = !are_trails_blank() && trails.has_trail[slot] ? trails.latest[slot] : NO_PATCHES;
  if (holds(listed, low) && holds(listed, high)) return;
  if ((int64_t)((high.x - low.x) / PATCH_CELLS + 1) * (high.y - low.y + 1) > pages_left()) {
    trails_give_up();
    return;
  }
  if (are_trails_blank()) clear_heads(tier);
  bool is_large = is_larger_than(tier, &world.bodies[slot]);
  for (Cell patch = low; patch.y <= high.y; patch.y++) {
    for (patch.x = low.x; patch.x <= high.x; patch.x += PATCH_CELLS) {
      if (!holds(listed, patch)) enter(head_over(tier, patch), slot, is_large);
    }
  }
  trails.has_trail[slot] = true;
  trails.latest[slot] = (Patches){low, high};
}
