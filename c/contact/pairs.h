// The table of contacts, keyed by the pair. Warm starts, islands, waking and riders all read it,
// and a gas never touches it.
//
// Each body has a few places for contacts of its own, and a list of those that others hold with it.
// So a crush in one corner cannot use up the room of another.
#ifndef BUNCE_PAIRS_H
#define BUNCE_PAIRS_H

#include "world/obstacle.h"

enum { NO_CONTACT = -1 };

typedef struct {
  int32_t other; // a body's id, a boundary, or NOTHING in a free place
  int32_t next;  // in the other's list
  // The load, as the acceleration that it gives to one relative to the other: px/s^2 along the
  // normal, and across it.
  float push;
  union {
    float rub;
    int32_t lane; // from pack_contacts until unpack_contacts: where the solver has it
  };
} Contact;

typedef struct {
  Contact own[OWN_CONTACTS];
  int32_t first; // of the list, as OWN_CONTACTS * owner + place
  // px^2 of squared overlaps, by which progress is told.
  float eased_strain;  // its own, when easing last made progress
  float island_strain; // its share of its island's, when that came to rest or last made progress
  float last_nudge; // px/s that the caller added to its velocity before the last step, if pressed
} Pairs;

extern Pairs *pairs; // by id

INLINE Pairs *pairs_of(const Body *body) { return &pairs[body->id]; }

INLINE Contact *contact_at(unsigned index) {
  return &pairs[index / OWN_CONTACTS].own[index % OWN_CONTACTS];
}

// Two things are a contact while their skins meet. A boundary's is as thick as the body's.
INLINE double skin_of(const Body *body) { return lesser(SKIN * body->radius, THICKEST_SKIN); }

// A bit for each. To go by these takes one branch that cannot be foreseen, not one for each place.
HOT unsigned places_in_use(const Body *body) {
  unsigned places = 0;
#pragma GCC unroll 8
  for (int place = 0; place < OWN_CONTACTS; place++) {
    places |= (pairs_of(body)->own[place].other != NOTHING) << place;
  }
  return places;
}

// One of a body's contacts, seen from that body.
typedef struct {
  Pairs *from;
  unsigned places; // what the walk has yet to visit: of its own,
  int link;        // and then of the list
  Contact *contact;
  int other;
} Edge;

HOT Edge edges_of(const Body *body) {
  return (Edge){pairs_of(body), places_in_use(body), pairs_of(body)->first, NULL, NOTHING};
}

// Moves on to the next, if there is one. The present one may have been removed.
HOT bool next_edge(Edge *edge) {
  if (edge->places) {
    edge->contact = &edge->from->own[__builtin_ctz(edge->places)];
    edge->other = edge->contact->other;
    edge->places &= edge->places - 1;
    return true;
  }
  if (edge->link == NO_CONTACT) return false;
  edge->contact = contact_at(edge->link);
  edge->other = (int)((unsigned)edge->link / OWN_CONTACTS);
  edge->link = edge->contact->next;
  return true;
}

// Between slices, from one body to another.
INLINE Nearness nearness_between(const Body *a, const Body *b) {
  Vec offset = b->position - a->position;
  double distance = length(offset);
  Vec normal = RARELY(distance == 0) ? any_direction(a->id) : offset / distance;
  return (Nearness){normal, distance - a->radius - b->radius};
}

// The same by name, which may be a boundary's.
Nearness nearness_to(const Body *body, int other);

bool has_contacts(const Body *body);

// px/s^2 with which it presses on obstacles, by its own weight and all that it bears.
Vec load_on_obstacles(const Body *body);

// Gives a new body an empty entry.
void pairs_start(const Body *body);

// The broad phase: enters all that a body's skin meets. Returns how many bodies it found near.
int find_contacts(const Body *body);

void remove_contact(Contact *contact);
void remove_contacts_of(const Body *body);

#endif
