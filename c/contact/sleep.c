#include "contact/sleep.h"

#include "contact/pairs.h"
#include "space/sketch.h"
#include "world/material.h"
#include "world/notices.h"
#include "world/rows.h"

static void wake_alone(Body *body) {
  if (body->flags & AWAKE) return;
  raise_flags(body, body->flags | AWAKE);
  world.awake[world.awake_count++] = slot_of(body);
  world.sleeper_count--;
  if (IS_FULL) traits_of(body)->final_velocity = ORIGIN; // its place held the imbalance
  rows.shared[body->id].columns[BUNCE_FLAGS] = (float)(body->flags & PUBLIC_FLAGS);
}

static void wake_neighbours(const Body *body) {
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    if (edge.other >= 0) wake_alone(body_with_id(edge.other));
  }
}

// The end of the awake list is the queue of this flood fill.
void wake_around(Body *body, int enough) {
  if (world.sleeper_count == 0) return;
  int first = world.awake_count;
  wake_alone(body);
  wake_neighbours(body);
  for (int next = first; next < world.awake_count; next++) {
    // Without friction, nothing would hold those beyond.
    bool is_enough =
        IS_FULL && world.awake_count - first >= enough && friction_of(awake_body(next)) > 0;
    if (!is_enough) wake_neighbours(awake_body(next));
  }
}

void wake(Body *body) { wake_around(body, (int)REGION); }

void put_to_sleep(Body *body) {
  Traits *traits = traits_of(body);
  body->flags &= ~(AWAKE | SPINNING | STEERED | HEAPED);
  note_due(body);
  body->velocity = traits->final_velocity = ORIGIN; // which is a sleeper's imbalance too
  traits->spin = traits->rest_time = 0;
  traits->carrier = NO_CARRIER;
  pairs_of(body)->last_nudge = 0;
  world.sleeper_count++;
  world.has_light_sleepers |= !is_calm(body);
  sketch_sleeper(slot_of(body));
  rows_publish(body);
}

void prune_awake(void) {
  world.awake_flags &= ~REMOVED;
  int kept = 0;
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if (body->flags & REMOVED) body->flags = REMOVED;
    if (body->flags & AWAKE) world.awake[kept++] = world.awake[i];
  }
  world.awake_count = kept;
}
