#include "api/writes.h"

#include "api/checks.h"
#include "contact/edit.h"
#include "world/rows.h"

// Compares bits, so that a NaN counts as a write and is cleaned away.
INLINE bool was_written(int id) {
  return any((VecMask)rows.shared[id].motion ^ (VecMask)rows.published[id]);
}

static OUT_OF_LINE int next_written(int id) {
  while (id < world.ids.rows && !was_written(id)) id++;
  return id;
}

// Two columns: each keeps its exact value unless the caller wrote a usable one over it.
static Vec merge_written(int id, int first_column, Vec exact) {
  for (int axis = X; axis <= Y; axis++) {
    float written = rows.shared[id].motion[first_column + axis];
    bool usable = fabsf(written) <= BUNCE_MAX_LENGTH;
    if (usable && written != rows.published[id][first_column + axis]) exact[axis] = written;
  }
  return exact;
}

void take_up_writes(Body *body) {
  if (!was_written(body->id)) return;
  Vec position = merge_written(body->id, BUNCE_X, body->position);
  Vec velocity = merge_written(body->id, BUNCE_VX, body->velocity);
  if (any(position != body->position)) body_place(body, position);
  if (any(velocity != body->velocity) && is_velocity(velocity)) body_set_velocity(body, velocity);
  rows_publish(body);
}

void take_up_all_writes(void) {
  for (int id = next_written(0); id < world.ids.rows; id = next_written(id + 1)) {
    if (ids_has(&world.ids, id)) take_up_writes(body_with_id(id));
  }
}
