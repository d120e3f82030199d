#include "contact/roster.h"

Roster roster;

void roster_open(Phase phase) {
  world.phase = roster.phase = phase;
  roster.count = 0;
}

void read_ahead(int index, const char *by_id, size_t size) {
  for (int i = index; i < index + READ_AHEAD_BODIES && i < roster.count; i++) {
    const char *entry = by_id + size * roster_body(i)->id;
    prefetch(entry);
    prefetch(entry + size - 1);
  }
}

static int seed_words(void) { return world.ids.rows / 64 + 1; }

void sow_seeds(unsigned flags) {
  clear_bits(roster.seeds, world.ids.rows);
  roster.sown = 0;
  for (int i = 0; i < world.awake_count; i++) {
    const Body *body = awake_body(i);
    if (!(body->flags & flags)) continue;
    set_bit(roster.seeds, body->id);
    roster.sown++;
  }
}

Body *next_seed(const Body *last) {
  int from = last ? last->id + 1 : 0;
  uint64_t unseen = UINT64_MAX << from % 64;
  for (int word = from / 64; word < seed_words(); word++, unseen = UINT64_MAX) {
    uint64_t bits = roster.seeds[word] & unseen;
    if (bits) return body_with_id(64 * word + __builtin_ctzll(bits));
  }
  return NULL;
}
