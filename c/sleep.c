#include "sleep.h"

#include "grid.h"
#include "material.h"
#include "rows.h"

static void wake_alone(Body *body) {
  if (body->flags & AWAKE) return;
  raise_flags(body, body->flags | AWAKE);
  world.awake[world.awake_count++] = slot_of(body);
  world.sleeper_count--;
  rows.shared[body->id].columns[BUNCE_FLAGS] = (float)(body->flags & PUBLIC_FLAGS);
}

// A pile sleeps and wakes as a whole, so nothing is left hanging when a support goes. The end of
// the awake list is the queue of this flood fill.
void wake(Body *body) {
  int next = world.awake_count;
  wake_alone(body);
  for (; next < world.awake_count && world.sleeper_count > 0; next++) {
    const Body *woken = awake_body(next);
    if (!(woken->flags & (SOFT | CROWDED))) continue;
    int count = grid_find_near(woken->position, woken->radius + touch_margin(woken->radius));
    for (int i = 0; i < count; i++) wake_alone(found_body(i));
  }
}

void put_to_sleep(Body *body) {
  body->flags &= ~(AWAKE | DROWSY | SPINNING | STEERED | CARRIED);
  body->velocity = ORIGIN;
  traits_of(body)->spin = 0;
  traits_of(body)->rest_time = 0;
  world.sleeper_count++;
  world.sketches[slot_of(body)] = quad_of(body->position, ORIGIN);
  rows_publish(body);
}

void prune_awake(void) {
  if (!(world.awake_flags & (REMOVED | DROWSY))) return;
  world.awake_flags &= ~(REMOVED | DROWSY);
  int kept = 0;
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if (body->flags & REMOVED) {
      body->flags = REMOVED;
    } else if (body->flags & DROWSY) {
      put_to_sleep(body);
    } else {
      world.awake[kept++] = world.awake[i];
    }
  }
  world.awake_count = kept;
}

int awake_count(void) {
  return world.ready ? world.ids.count - world.sleeper_count : BUNCE_NO_WORLD;
}
