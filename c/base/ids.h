// Hands out the lowest free id, from a bitmap of those in use.
#ifndef BUNCE_IDS_H
#define BUNCE_IDS_H

#include "base/bits.h"

typedef struct {
  uint64_t *used;
  int capacity;
  int count;
  int rows;       // the highest id in use + 1
  int full_words; // no id is free in this many leading words
} Ids;

// Returns an id, or BUNCE_FULL.
int ids_take(Ids *ids);
void ids_release(Ids *ids, int id);

static inline bool ids_has(const Ids *ids, int id) { return has_bit(ids->used, id); }

#endif
