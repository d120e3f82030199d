// The first sifting of a leg, for all bodies at once. Most meet nothing in it, and this is where
// that is found out cheaply, in loops with no branch that depends on a body.
#ifndef BUNCE_SWEEP_H
#define BUNCE_SWEEP_H

#include "world/world.h"

// The note, by slot, of a body that the sweep must pass over: one that is not plain, or whose runs
// are too long or wrap round. It is larger than the key of any cell.
enum { SEARCH_IN_FULL = 1 << 30 };

// Gives each awake body its sketch and its note.
void sketch_paths(Sketch *restrict sketches, int32_t *restrict notes);

// Lists in grid.found the bodies that may meet another, and returns how many. Each pair of plain
// bodies is left to one of the two.
int sweep(void);

typedef struct {
  int32_t slot, other; // NO_SLOT for a search in full
} Candidate;

enum { SWEEP_STRIDE = IS_FULL ? READ_AHEAD_STRIDE : 1, SWEPT_RUN = 8 };
typedef Candidate Candidates[SWEEP_STRIDE * 2 * SWEPT_RUN];

// For a stride of the `found`, from the `first`. Returns how many.
int list_candidates(int first, int found, Candidates list);

#endif
