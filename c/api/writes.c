#include "api/writes.h"

#include "api/checks.h"
#include "contact/edit.h"
#include "world/rows.h"

// Compares bits, so that a NaN counts as a write and is cleaned away.
INLINE bool was_written(int id) {
  return lane_bits((QuadInt)rows.shared[id].motion != (QuadInt)rows.published[id]);
}

HOT int next_written(int id) {
  for (int end = world.ids.rows; id < end && !was_written(id);) id++;
  return id;
}

// Two columns: each keeps its exact value unless the caller wrote a usable one over it.
HOT Vec merged(Vec written, Vec published, Vec exact) {
  return vec_select((vec_abs(written) <= BUNCE_MAX_LENGTH) & (written != published), written,
                    exact);
}

// A wind may write every row in every frame, so a free body's new velocity touches little else.
HOT void take_up(Body *body) {
  Quad written = rows.shared[body->id].motion, published = rows.published[body->id];
  Vec position = merged(xy_of(written), xy_of(published), body->position);
  Vec velocity = merged(zw_of(written), zw_of(published), body->velocity);
  if (RARELY(any(position != body->position))) body_place(body, position);
  if (IS_FULL && is_simple(body) && !any(vec_abs(velocity) > BUNCE_MAX_SPEED / 2)) {
    body->velocity = velocity;
    rows_publish_motion(body->id, quad_of(body->position, velocity));
    return;
  }
  if (any(velocity != body->velocity) && is_velocity(velocity)) body_set_velocity(body, velocity);
  rows_publish(body);
}

void take_up_writes(Body *body) {
  if (was_written(body->id)) take_up(body);
}

void take_up_all_writes(void) {
  for (int id = next_written(0); id < world.ids.rows; id = next_written(id + 1)) {
    if (ids_has(&world.ids, id)) take_up(body_with_id(id));
  }
}
