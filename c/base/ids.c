#include "base/ids.h"

#include "bunce.h"

int ids_take(Ids *ids) {
  if (ids->count == ids->capacity) return BUNCE_FULL;
  while (ids->used[ids->full_words] == UINT64_MAX) ids->full_words++;
  uint64_t *word = &ids->used[ids->full_words];
  int id = ids->full_words * 64 + __builtin_ctzll(~*word);
  *word |= *word + 1; // sets the lowest clear bit
  ids->count++;
  if (id >= ids->rows) ids->rows = id + 1;
  return id;
}

void ids_release(Ids *ids, int id) {
  clear_bit(ids->used, id);
  ids->count--;
  if (id / 64 < ids->full_words) ids->full_words = id / 64;
  while (ids->rows > 0 && !ids_has(ids, ids->rows - 1)) ids->rows--;
}
