// The pairs that are being watched, and the notices of their beginnings and ends. Nothing in the
// physics reads any of this.
#ifndef BUNCE_NOTICES_H
#define BUNCE_NOTICES_H

#include "world/obstacle.h"

// A body that touches something, or overlaps a sensor.
typedef struct {
  int32_t body, other; // an id, and an id or a boundary
  int32_t next;        // in its bucket
  uint8_t kind;        // a BunceWatch
  bool has_lapsed;     // they have been apart since: if they meet again, it begins anew
} Encounter;

typedef float Notice[BUNCE_NOTICE_STRIDE];

enum { NOTICES_PER_ENCOUNTER = 2 };

typedef struct {
  unsigned watched;       // a sum of BunceWatch values
  bool looks_at_sleepers; // something may have changed for a body that does not move
  bool is_reviewed;       // since notices_review, nothing was removed and no sensor or array moved
  Encounter *encounters;  // in the order that they began
  int32_t *buckets;       // a hash table of them, which notices_review builds
  int encounter_count, bucket_count, capacity;
  Notice *rows;
  int count, demand;
  int found_by_sensors; // bodies near those that have moved, since the last look

  // A bit for each id.
  uint64_t *removed_bodies, *removed_obstacles; // since the last step
  uint64_t *due_bodies;                         // the next look must not leave it out
  uint64_t *entered; // it has been at least partly inside the box, and has not left since
} Notices;

extern Notices notices;

INLINE bool is_watched(unsigned kinds) { return IS_FULL && RARELY(notices.watched & kinds); }

#define ANYTHING (BUNCE_WATCH_TOUCHES | BUNCE_WATCH_SENSORS | BUNCE_WATCH_LEAVING)

// Its encounters end with the next step, though its id may be another's by then.
INLINE void note_removal(uint64_t *removed, int id) {
  if (!is_watched(ANYTHING)) return;
  set_bit(removed, id);
  notices.is_reviewed = false;
}

INLINE void note_due(const Body *body) {
  if (is_watched(ANYTHING)) set_bit(notices.due_bodies, body->id);
}

// Begins an encounter, unless it is going on. `lapses` says that the two will be apart at once.
void notice(BunceWatch kind, const Body *body, int other, bool lapses);

// Tells that a body which had entered the box is now wholly outside it.
void notice_leave(const Body *body);

// Ends the encounters that no longer hold. After the arrays have moved, it must precede a notice.
void notices_review(bool (*holds)(const Encounter *encounter));

#endif
