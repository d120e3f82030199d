// The set of bodies that a flood fill has reached, in the order that it reached them.
//
// A fill starts from the seed with the lowest id and goes through neighbours in an order that they
// alone decide. So an island comes out the same to the bit, whatever else is in the world.
#ifndef BUNCE_ROSTER_H
#define BUNCE_ROSTER_H

#include "world/world.h"

typedef struct {
  int32_t *slots;
  int count;
  Phase phase;
  uint64_t *seeds; // a bit for each id
  int sown;        // how many
} Roster;

extern Roster roster;

// Empties it, and borrows world.spare and world.notes for a phase.
void roster_open(Phase phase);

INLINE Body *roster_body(int index) { return &world.bodies[roster.slots[index]]; }

// A note may be left over from anything, so it counts only if the roster agrees with it.
INLINE int roster_index(const Body *body) { return notes_for(roster.phase)[slot_of(body)]; }

HOT bool roster_has(const Body *body) {
  unsigned index = roster_index(body);
  return index < (unsigned)roster.count && roster.slots[index] == slot_of(body);
}

// Returns whether the body is new to it.
HOT bool roster_add(const Body *body) {
  if (roster_has(body)) return false;
  notes_for(roster.phase)[slot_of(body)] = roster.count;
  roster.slots[roster.count++] = slot_of(body);
  return true;
}

// A large island's entries lie all over an array that goes by id. A loop over the roster calls this
// first: it reads those of the next few bodies together, so that their cache misses overlap.
#define READ_AHEAD(index, by_id)                                                                   \
  if (IS_FULL && (index) % READ_AHEAD_BODIES == 0 && world.awake_count > CACHED_MEMBERS)           \
  read_ahead(index, (const char *)(by_id), sizeof *(by_id))
void read_ahead(int index, const char *by_id, size_t size);

// Makes seeds of the awake bodies that have any of these flags.
void sow_seeds(unsigned flags);

// The seed with the next id above a body's (the first, above NULL), or NULL.
Body *next_seed(const Body *last);

INLINE void drop_seed(const Body *body) { clear_bit(roster.seeds, body->id); }

#endif
