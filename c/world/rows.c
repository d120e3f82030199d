#include "world/rows.h"

Rows rows;

// In a crowd it is much faster to write all the rows in order, and read `motions` at random.
void rows_publish_motions(Quad *motions) {
  bool has_gaps = world.ids.count < world.ids.rows;
  if (!IS_FULL || has_gaps || world.awake_count <= world.sleeper_count) {
    for (int i = 0; i < world.awake_count; i++) {
      rows_publish_motion(awake_body(i)->id, motions[world.awake[i]]);
    }
    return;
  }
  // So that a sleeper's row gets what it already holds.
  for (int slot = 0; world.sleeper_count > 0 && slot < world.slots; slot++) {
    const Body *body = &world.bodies[slot];
    motions[slot] = quad_of(body->position, body->velocity);
  }
  Row *shared = rows.shared;
  Quad *published = rows.published;
  const int32_t *slots = world.slot_of;
  for (int id = 0, count = world.ids.rows; id < count; id++) {
    shared[id].motion = published[id] = motions[slots[id]];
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
