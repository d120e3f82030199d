// An island's contacts, laid out four at a time for the solver.
#ifndef BUNCE_BATCH_H
#define BUNCE_BATCH_H

#include "contact/island.h"

enum { LANES = 4, NO_LANE = -1 };

// Four contacts that share no body, so that they can be solved at once. An impulse is kept as the
// change that it makes to the relative velocity, which suits floats at any mass.
typedef struct {
  // Members, of which b may be the ground. An empty lane has a == 0. Until the slice
  // is solved, a restless boundary stands in b by its own name, which is negative.
  QuadInt a, b;
  Quad nx, ny;         // from a to b
  Quad gap;            // at the start of the slice
  union {              // a's is the rest
    Quad share_b;      // until unpack_contacts: of an impulse
    Quad lift_share_b; // after it: of a push out
  };
  union {
    Quad friction;  // until unpack_contacts
    Quad least_gap; // after it: what push_out_overlaps is to leave
    Quad clearance; // in that: by how much the gap is wider
  };
  Quad push, rub; // in a sub-step: along the normal, and across it
} Batch;

// Circles in a plane have at most three contacts each, and a few lanes stay empty.
#define BATCHES_PER_BODY (3.36 / LANES)
enum { SPARE_BATCHES = 32 };

extern Batch *batches; // flight borrows them for its trails and tallies

INLINE int batch_count(const Island *island) {
  return island->pair_batches + island->boundary_batches;
}

// The pair batches come first, so that boundaries have the last word.
HOT Batch *batch_at(const Island *island, int index) {
  int from_back = index - island->pair_batches;
  return &batches[from_back < 0 ? index : island->batch_limit - 1 - from_back];
}

// Lays the island's contacts out in batches, and removes those that have come apart. For a blow
// they start with no load; otherwise with the last slice's, and must then be unpacked.
typedef enum { FOR_A_BLOW, FOR_THE_SLICE } Purpose;
void pack_contacts(Island *island, Purpose purpose);

// Remembers the loads, flags who is PRESSED and SUPPORTED, and makes ready for pushing out.
void unpack_contacts(Island *island);

// Under load, the upper end takes more of a push out, so that an overlap at the bottom of a pile
// rises out of it like a wave. Shared evenly, it only diffuses. `rise` is from a to b: -1 to 1.
INLINE void bias_push_out(Batch *batch, Quad rise) {
  batch->lift_share_b = 0.5F + quad_select(batch->push > 0, (float)UPPER_BIAS * rise, all(0));
}

// ---- From members to lanes, and back

// The members at one end of a batch's four contacts.
typedef struct {
  Member *lane[4];
} Ends;

INLINE Ends ends_of(Member *members, QuadInt indices) {
  return (Ends){
      {members + indices[0], members + indices[1], members + indices[2], members + indices[3]}};
}

// One lane, as a place in memory. A subscript would load or store all four.
#define LANE(four, lane) (((__typeof__((four)[0]) *)&(four))[lane])

// A field of a less that of b, in each contact.
#define DIFFERENCES(a, b, field)                                                                   \
  transpose((a).lane[0]->field - (b).lane[0]->field, (a).lane[1]->field - (b).lane[1]->field,      \
            (a).lane[2]->field - (b).lane[2]->field, (a).lane[3]->field - (b).lane[3]->field)

#define ADD_TO(ends, field, changes)                                                               \
  do {                                                                                             \
    Transposed added = (changes);                                                                  \
    (ends).lane[0]->field += added.lane[0];                                                        \
    (ends).lane[1]->field += added.lane[1];                                                        \
    (ends).lane[2]->field += added.lane[2];                                                        \
    (ends).lane[3]->field += added.lane[3];                                                        \
  } while (0)

// Along the normal and across it. A disk's rim gives way twice as easily as its centre.
HOT void apply_impulses(const Batch *batch, Ends a, Ends b, Quad push, Quad rub) {
  Quad x = push * batch->nx - rub * batch->ny, y = push * batch->ny + rub * batch->nx,
       rim = -2 * rub;
  Quad share_b = batch->share_b, share_a = 1 - share_b, back = share_b - 1;
  ADD_TO(a, pushes, transpose(x * back, y * back, rim * share_a, push * share_a));
  ADD_TO(b, pushes, transpose(x * share_b, y * share_b, rim * share_b, push * share_b));
}

INLINE Quad along_normal(const Batch *batch, Transposed vectors) {
  return vectors.lane[X] * batch->nx + vectors.lane[Y] * batch->ny;
}

INLINE Quad present_gap(const Batch *batch, Ends a, Ends b) {
  return batch->gap - along_normal(batch, DIFFERENCES(a, b, shift));
}

#endif
