#include "contact/rest.h"

#include <float.h>

#include "contact/forces.h"
#include "contact/overlap.h"
#include "contact/pairs.h"
#include "contact/rim.h"
#include "contact/sleep.h"

// A body with a force on it and nothing to push back is falling, however slowly. Where there is no
// room, pushing overlaps about stirs the bodies, and that is not motion of their own.
static bool is_still(const Member *solved, const Body *body, double stirring) {
  if (is_jammed(body)) return true;
  double force =
      body->flags & HELD || is_balanced(body) ? 0 : length(force_on(solved)) / world.slice.duration;
  if (body->flags & WALKING || (force > 0 && !(body->flags & PRESSED))) return false;
  double still = force > 0 ? lesser(STILL_SPEED, STILL_FALL * force) : still_speed_of(body);
  if (body->flags & FORCED && world.drag > 0) still = greater(still, world.stop_speed);
  return speed_of(solved) < greater(still, stirring);
}

double count_rest(int index, double stirring) {
  const Body *body = body_of(index);
  float *rest_time = &traits_of(body)->rest_time, before = *rest_time;
  bool still = is_still(member(index), body, stirring);
  *rest_time = still ? before + (float)world.slice.duration : 0;
  return still ? before : MOVING;
}

// Without drag or something to hold it, an island that is slow is not at rest.
static bool is_anchored(const Island *island) {
  return island->boundary_batches > 0 || has_rim(island) || island->flags & (HELD | COVERED) ||
         island->jammed || (world.drag > 0 && (!has_gravity() || island->flags & FORCED));
}

static double strain_of(const Island *island) {
  double strain = island->strain;
  for (int index = 1; island->flags & CROWDED && index <= island->members; index++) {
    const Body *body = body_of(index); // not all of a heap's overlaps are in the table
    if (body->flags & CROWDED) strain += pairs_of(body)->eased_strain;
  }
  return strain;
}

// Each member keeps a share of the record, so that it outlasts changes to the island.
static double recorded_strain(const Island *island) {
  double strain = 0;
  for (int i = 1; i <= island->members; i++) strain += pairs_of(body_of(i))->island_strain;
  return strain;
}

static void record_strain(const Island *island, double strain) {
  float share = (float)lesser(strain / island->members, FLT_MAX);
  for (int i = 1; i <= island->members; i++) pairs_of(body_of(i))->island_strain = share;
}

// Contacts that nothing presses do not last, so that the next blow, however soft, is exact. A jam
// keeps its own, by which it wakes when there is room.
static void fall_asleep(const Island *island) {
  for (int index = 1; index <= island->members; index++) {
    Body *body = body_of(index);
    if (!island->forced && !island->jammed) {
      remove_contacts_of(body);
      traits_of(body)->leeway = 0;
      body->flags &= ~PRESSED;
    }
    put_to_sleep(body);
  }
}

bool sleep_if_at_rest(const Island *island, double rested) {
  if (rested == MOVING || !is_anchored(island)) return false;
  double strain = strain_of(island);
  if (rested == 0 || strain < PROGRESS * recorded_strain(island)) { // the wait starts from here
    record_strain(island, strain);
    traits_of(body_of(1))->rest_time = (float)world.slice.duration;
    return false;
  }
  if (rested < SLEEP_TIME) return false;
  fall_asleep(island);
  return true;
}
