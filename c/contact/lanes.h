// Gives each contact a lane, in a batch that has neither of its bodies.
#ifndef BUNCE_LANES_H
#define BUNCE_LANES_H

#include "contact/batch.h"

// The latest batches of one kind. Each is known by a bit: its number, modulo this. A member keeps
// the bits of its batches, and one that an older batch has left there merely costs it a choice.
enum { OPEN_BATCHES = 32 };

typedef struct {
  int *count;
  int first, direction; // where they lie among the batches
  uint32_t open;        // those with a free lane
  uint8_t filled[OPEN_BATCHES];
} Rack;

// An end that takes so little of an impulse that four at once cannot overshoot, like the ground,
// may be in all of a batch's lanes.
#define SLIGHT_SHARE (0.5 / LANES)

// Returns a lane of the oldest batch that will do, or of a new one, or else NO_LANE.
INLINE int take_lane(const Island *island, Rack *rack, Member *a, Member *b, double share_b) {
  uint32_t choices = rack->open & ~(a->batches | (share_b > SLIGHT_SHARE ? b->batches : 0));
  unsigned number = *rack->count;
  if (choices) {
    number += __builtin_ctz(__builtin_rotateright32(choices, number)) - OPEN_BATCHES;
  } else {
    if (batch_count(island) == island->batch_limit) return NO_LANE;
    Batch *batch = &batches[rack->first + rack->direction * (*rack->count)++];
    Quad zero = zero_quad();
    batch->a = batch->b = (QuadInt)zero;
    batch->nx = batch->ny = batch->gap = batch->share_b = zero;
    batch->friction = batch->push = batch->rub = zero;
    rack->filled[number % OPEN_BATCHES] = 0;
  }
  uint32_t bit = 1U << number % OPEN_BATCHES;
  int lane = rack->filled[number % OPEN_BATCHES]++;
  rack->open = (rack->open | bit) ^ bit * ((lane + 1) / LANES); // its last lane closes it
  a->batches |= bit;
  b->batches |= bit;
  return LANES * (rack->first + rack->direction * (int)number) + lane;
}

#endif
