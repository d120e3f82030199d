#include "world/rows.h"

Rows rows;

// In a crowd it is much faster to write the rows in order, though that reads the sketches at
// random. A sleeper's sketch is what its row already holds.
void rows_publish_sketches(void) {
  bool has_gaps = world.ids.count < world.ids.rows;
  if (!IS_FULL || has_gaps || world.awake_count <= world.sleeper_count) {
    for (int i = 0; i < world.awake_count; i++) {
      rows_publish_motion(awake_body(i)->id, world.sketches[world.awake[i]]);
    }
    return;
  }
  Row *shared = rows.shared;
  Quad *published = rows.published, *sketches = world.sketches;
  const int32_t *slots = world.slot_of;
  for (int id = 0, count = world.ids.rows; id < count; id++) {
    shared[id].motion = published[id] = sketches[slots[id]];
  }
}

void rows_publish(const Body *body) {
  const Traits *traits = traits_of(body);
  Row *row = &rows.shared[body->id];
  rows_publish_motion(body->id, quad_of(body->position, body->velocity));
  row->columns[BUNCE_RADIUS] = (float)body->radius;
  row->columns[BUNCE_ANGLE] = (float)traits->angle;
  row->columns[BUNCE_SPIN] = (float)traits->spin;
  row->columns[BUNCE_MASS] = (float)traits->mass;
  row->columns[BUNCE_FLAGS] = (float)(body->flags & PUBLIC_FLAGS);
}
