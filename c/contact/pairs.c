#include "contact/pairs.h"

#include "base/sort.h"
#include "space/boundary.h"
#include "space/grid.h"

Pairs *pairs;

OUT_OF_LINE Nearness nearness_to(const Body *body, int other) {
  if (other < 0) return boundary_nearness(other, body->position, body->radius);
  return nearness_between(body, body_with_id(other));
}

bool has_contacts(const Body *body) {
  Edge edge = edges_of(body);
  return next_edge(&edge);
}

Vec load_on_obstacles(const Body *body) {
  Vec load = ORIGIN;
  for (const Contact *own = pairs_of(body)->own; own < pairs_of(body)->own + OWN_CONTACTS; own++) {
    if (!is_obstacle(own->other) || own->other == NOTHING) continue;
    load += nearness_to(body, own->other).normal * (double)own->push;
  }
  return load;
}

void pairs_start(const Body *body) {
  Pairs *entry = pairs_of(body);
  for (int place = 0; place < OWN_CONTACTS; place++) entry->own[place].other = NOTHING;
  entry->first = NO_CONTACT;
  entry->eased_strain = entry->island_strain = entry->last_nudge = 0;
}

// Returns the place, or NO_CONTACT. For NOTHING, that is a free place.
HOT int place_of(const Body *owner, int other) {
  int found = NO_CONTACT;
#pragma GCC unroll 8
  for (int place = OWN_CONTACTS - 1; place >= 0; place--) {
    found = pairs_of(owner)->own[place].other == other ? place : found;
  }
  return found;
}

static int count_own(const Body *body) { return __builtin_popcount(places_in_use(body)); }

static void enter(const Body *owner, int place, int other) {
  Contact *contact = &pairs_of(owner)->own[place];
  *contact = (Contact){.other = other, .next = NO_CONTACT};
  if (other < 0) return;
  contact->next = pairs[other].first;
  pairs[other].first = OWN_CONTACTS * owner->id + place;
}

void remove_contact(Contact *contact) {
  if (contact->other >= 0) {
    int32_t *link = &pairs[contact->other].first;
    while (contact_at(*link) != contact) link = &contact_at(*link)->next;
    *link = contact->next;
  }
  contact->other = NOTHING;
}

void remove_contacts_of(const Body *body) {
  for (Edge edge = edges_of(body); next_edge(&edge);) remove_contact(edge.contact);
}

// Whether their skins meet, and they are no contact yet. Neither can be foreseen, so neither is a
// branch.
HOT bool is_new_pair(const Body *a, const Body *b) {
  Vec offset = b->position - a->position;
  bool meet = dot(offset, offset) < square(a->radius + skin_of(a) + b->radius + skin_of(b));
  int own = place_of(a, b->id), others = place_of(b, a->id);
  return bodies_may_meet(a, b) && meet & (a != b) & (own == NO_CONTACT) & (others == NO_CONTACT);
}

// A curve of short lines offers more contacts than there is room for. So where no place is free,
// the furthest boundary that bears no load gives way, if it is further than `gap`. Returns whether
// the new one was entered.
static bool squeeze_in(const Body *owner, int other, double gap) {
  int place = place_of(owner, NOTHING);
  bool is_full = place == NO_CONTACT;
  for (int i = 0; is_full && i < OWN_CONTACTS; i++) {
    const Contact *contact = &pairs_of(owner)->own[i];
    if (contact->other >= 0 || contact->push > 0) continue;
    double its = may_meet(owner, contact->other) ? nearness_to(owner, contact->other).gap : NEVER;
    if (its <= gap) continue;
    gap = its;
    place = i;
  }
  if (place != NO_CONTACT) enter(owner, place, other);
  return place != NO_CONTACT;
}

// It goes to the one with more room. Flight stops a body at a boundary that is no contact, but lets
// two pressed bodies sink into each other, so a pair comes first. Where there is no room even so,
// they lie deep in each other.
static void add_pair(const Body *a, const Body *b) {
  const Body *owner = count_own(a) <= count_own(b) ? a : b, *other = owner == a ? b : a;
  if (!squeeze_in(owner, other->id, -NEVER)) squeeze_in(other, owner->id, -NEVER);
}

static void add_boundary(const Body *body, int boundary) {
  if (place_of(body, boundary) != NO_CONTACT) return;
  squeeze_in(body, boundary, nearness_to(body, boundary).gap);
}

static void find_boundaries(const Body *body, double gap) {
  int32_t near[MOST_BOUNDARIES];
  int count = 0;
  for (int cursor = 0, boundary;
       count < MOST_BOUNDARIES && (boundary = next_boundary(body, gap, &cursor)) != NOTHING;) {
    near[count++] = boundary;
  }
  sort_integers(near, count);
  for (int i = 0; i < count; i++) add_boundary(body, near[i]);
}

// While each of two bodies moves less than half of its skin, a pair that was not entered keeps a
// gap of the other halves.
int find_contacts(const Body *body) {
  double skin = skin_of(body);
  find_boundaries(body, 2 * skin);
  // Deep in a clump it would find hundreds, nearly all as full as it is. Easing minds those pairs.
  bool is_swamped = body->is_submerged && count_own(body) == OWN_CONTACTS;
  int found = is_swamped ? 0 : grid_find_near(body, skin + THICKEST_SKIN), fresh = 0;
  for (int i = 0; i < found; i++) {
    const Body *other = found_body(i);
    grid.found[fresh] = (int32_t)other->id;
    fresh += is_new_pair(body, other);
  }
  sort_integers(grid.found, fresh);
  for (int i = 0; i < fresh; i++) add_pair(body, body_with_id(grid.found[i]));
  traits_of(body)->leeway = (float)(skin / 2);
  return found;
}
