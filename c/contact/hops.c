#include "contact/hops.h"

#include "contact/pairs.h"
#include "contact/rim.h"

void count_hops(HopSearch *search, int most) {
  for (int index = member(GROUND)->next; index != GROUND; index = member(index)->next) {
    int hops = member(index)->hops + 1;
    if (hops > most) return;
    for (Edge edge = edges_of(body_of(index)); next_edge(&edge);) {
      if (edge.other < 0 || is_on_rim(body_with_id(edge.other))) continue;
      int other = member_of(body_with_id(edge.other));
      if (member(other)->hops == UNREACHED) reach_member(search, other, hops);
    }
  }
}
