// Counts the fewest contacts between each member of an island and any of some sources, breadth
// first. It takes the place of what the solver kept in the Members, and so comes after solving.
#ifndef BUNCE_HOPS_H
#define BUNCE_HOPS_H

#include "contact/island.h"

enum { UNREACHED = -1 };

// The queue is linked through the members. The ground comes before the first and after the last.
typedef struct {
  int last;
  int reached;
} HopSearch;

INLINE void reach_member(HopSearch *search, int index, int hops) {
  member(index)->hops = hops;
  member(index)->next = GROUND;
  member(search->last)->next = index;
  search->last = index;
  search->reached++;
}

// Each source is at 0 hops, and the rest are UNREACHED.
INLINE HopSearch start_hops(const Island *island, bool is_source(int index)) {
  HopSearch search = {GROUND, 0};
  member(GROUND)->next = GROUND;
  for (int index = 1; index <= island->members; index++) {
    member(index)->hops = UNREACHED;
    if (is_source(index)) reach_member(&search, index, 0);
  }
  return search;
}

// Members that lie further than `most` stay UNREACHED.
void count_hops(HopSearch *search, int most);

#endif
