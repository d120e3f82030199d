#include "contact/rim.h"

#include "contact/hops.h"
#include "contact/sleep.h"
#include "world/material.h"

void gather_rim(Island *island) {
  for (int index = 1; index <= island->members; index++) {
    const Body *body = body_of(index);
    for (Edge edge = edges_of(body); next_edge(&edge);) {
      if (edge.other < 0 || !is_on_rim(body_with_id(edge.other))) continue;
      const Body *sleeper = body_with_id(edge.other);
      double load = edge.contact->push * (1 - share_against_rim(body, sleeper));
      island->rim_load += square(load) / sleeper->inverse_mass;
      if (!roster_add(sleeper)) continue;
      Member *still = member(roster.count);
      still->unpushed = still->pushes = still->shift = zero_quad();
      still->brake = 0;
    }
  }
}

unsigned places_toward_island(const Body *sleeper) {
  unsigned places = 0;
  for (int place = 0; place < OWN_CONTACTS; place++) {
    int other = pairs_of(sleeper)->own[place].other;
    bool is_member =
        other >= 0 && !is_on_rim(body_with_id(other)) && roster_has(body_with_id(other));
    places |= is_member << place;
  }
  return places;
}

double share_against_rim(const Body *body, const Body *sleeper) {
  double share = body->inverse_mass / (body->inverse_mass + sleeper->inverse_mass);
  return greater(share, 1.0 / WIDEST_MASS_RATIO);
}

// A member that looks for contacts wakes the sleepers around it.
void spread_from(Island *island, Body *body) {
  raise_flags(body, PRESSED);
  traits_of(body)->leeway = 0;
  island->is_spreading = true;
}

void weigh_on_rim(Island *island, Body *body, const Body *sleeper, double before, double after) {
  double share = 1 - share_against_rim(body, sleeper);
  Vec *imbalance = &traits_of(sleeper)->imbalance;
  *imbalance += nearness_between(body, sleeper).normal * ((after - before) * share);
  double grip = lesser(friction_between(body, sleeper), TRUSTED_GRIP);
  double held = grip * (after * share + length(pull_on(sleeper)));
  if (length(*imbalance) > held) spread_from(island, body);
}

// Its velocity is that of its path, which includes any push out of an overlap. Without friction
// nothing would hold it.
static bool could_sleep(const Body *body) {
  return traits_of(body)->rest_time >= SLEEP_TIME && extent(body->velocity) < STILL_SPEED &&
         (body->flags & (CONSTRAINED | CROWDED)) == PRESSED && friction_of(body) > 0;
}

static bool must_stay_awake(int index) { return !could_sleep(body_of(index)); }

bool shrink_island(const Island *island) {
  bool is_borne = island->forced && island->braced && !island->jammed;
  if (!is_borne || island->rested_members < REGION) return false;
  HopSearch search = start_hops(island, must_stay_awake);
  if (island->members - search.reached >= REGION) count_hops(&search, AWAKE_MARGIN);
  if (island->members - search.reached < REGION) return false;
  for (int index = 1; index <= island->members; index++) {
    if (member(index)->hops == UNREACHED) put_to_sleep(body_of(index));
  }
  return true;
}
