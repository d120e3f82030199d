#include "world/notices.h"

#include <string.h>

#include "base/list.h"

Notices notices;

static int32_t *bucket_of(const Encounter *encounter) {
  uint32_t key = (uint32_t)encounter->body * 0x9E3779B1U + (uint32_t)encounter->other;
  return &notices.buckets[key % (uint32_t)notices.bucket_count];
}

static void enter(Encounter encounter) {
  int32_t *bucket = bucket_of(&encounter);
  encounter.next = *bucket;
  *bucket = notices.encounter_count;
  notices.encounters[notices.encounter_count++] = encounter;
}

// The wall that a body is furthest beyond.
static int side_left_by(const Body *body) {
  Vec offset = body->position - world.size / 2, beyond = vec_abs(offset) - world.size / 2;
  int axis = beyond[X] > beyond[Y] ? X : Y;
  return FIRST_WALL - (axis + 2 * (offset[axis] > 0));
}

static void add_row(int type, int body, int other) {
  float *row = notices.rows[notices.count++];
  row[BUNCE_NOTICE_TYPE] = (float)type;
  row[BUNCE_NOTICE_BODY] = (float)body;
  row[BUNCE_NOTICE_OTHER] = (float)(other >= 0 ? other : public_id_of(other));
  row[BUNCE_NOTICE_KIND] = (float)kind_of(other);
}

_Static_assert(BUNCE_PART == BUNCE_TOUCH + 1 && BUNCE_EXIT == BUNCE_ENTER + 1,
               "an end follows its beginning");

static void report(const Encounter *encounter, bool ends) {
  int type = encounter->kind == BUNCE_WATCH_TOUCHES ? BUNCE_TOUCH : BUNCE_ENTER;
  add_row(type + ends, encounter->body, encounter->other);
}

// Each encounter keeps a row for its end, so only a beginning or a leave can find no room. That is
// put off.
static bool ask_for_room(int encounters, int rows) {
  notices.demand += notices.demand < BUNCE_MAX_EVENTS;
  int taken = notices.count + notices.encounter_count;
  if (notices.encounter_count + encounters <= notices.capacity &&
      taken + rows <= NOTICES_PER_ENCOUNTER * notices.capacity) {
    return true;
  }
  notices.looks_at_sleepers = true;
  return false;
}

void notice_leave(const Body *body) {
  if (!ask_for_room(0, 1)) return;
  add_row(BUNCE_LEAVE, body->id, side_left_by(body));
  clear_bit(notices.entered, body->id);
}

void notice(BunceWatch kind, const Body *body, int other, bool lapses) {
  if (kind == BUNCE_WATCH_TOUCHES && is_open_side(other)) return;
  bool swap = other >= 0 && other < body->id;
  Encounter seen = {swap ? other : body->id, swap ? body->id : other, LIST_END, kind, lapses};
  Encounter *known = NULL;
  for (int i = *bucket_of(&seen); i != LIST_END && !known; i = notices.encounters[i].next) {
    Encounter *each = &notices.encounters[i];
    if (each->body == seen.body && each->other == seen.other && each->kind == kind) known = each;
  }
  if (!known || known->has_lapsed) {
    if (!ask_for_room(1, NOTICES_PER_ENCOUNTER)) return;
    if (known) report(known, true);
    report(&seen, false);
    if (!known) enter(seen);
  }
  if (known) known->has_lapsed = lapses;
}

static bool was_removed(int name) {
  if (name < 0 && !is_obstacle(name)) return false;
  int id = name >= 0 ? name : FIRST_OBSTACLE - name;
  return has_bit(name >= 0 ? notices.removed_bodies : notices.removed_obstacles, id);
}

void notices_review(bool (*holds)(const Encounter *encounter)) {
  int count = notices.encounter_count;
  notices.encounter_count = 0;
  notices.is_reviewed = true;
  notices.bucket_count = (int)lesser(notices.capacity, count + world.ids.count) + 1;
  memset(notices.buckets, LIST_END, notices.bucket_count * sizeof *notices.buckets);
  for (int i = 0; i < count; i++) {
    Encounter encounter = notices.encounters[i];
    encounter.has_lapsed = false;
    bool removed = was_removed(encounter.body) || was_removed(encounter.other);
    if (!is_watched(encounter.kind)) continue;
    if (!removed && holds(&encounter)) {
      enter(encounter);
    } else {
      report(&encounter, true);
    }
  }
  clear_bits(notices.removed_bodies, world.ids.capacity);
  clear_bits(notices.removed_obstacles, obstacles.ids.capacity);
}
