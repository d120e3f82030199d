#include "rows.h"

#include "body.h"

Rows rows;

static const double *exact_row(const Body *body) {
  static double row[BUNCE_BODY_STRIDE];
  const Traits *traits = traits_of(body);
  row[BUNCE_X] = body->position[X];
  row[BUNCE_Y] = body->position[Y];
  row[BUNCE_VX] = body->velocity[X];
  row[BUNCE_VY] = body->velocity[Y];
  row[BUNCE_RADIUS] = body->radius;
  row[BUNCE_ANGLE] = traits->angle;
  row[BUNCE_SPIN] = traits->spin;
  row[BUNCE_MASS] = traits->mass;
  row[BUNCE_FLAGS] = body->flags & PUBLIC_FLAGS;
  row[BUNCE_USER0] = rows.shared[body->id].columns[BUNCE_USER0];
  row[BUNCE_USER1] = rows.shared[body->id].columns[BUNCE_USER1];
  return row;
}

INLINE void publish_motion(int id, Quad motion) {
  rows.shared[id].motion = rows.published[id] = motion;
}

// In a crowd it is much faster to write the rows in order, though that reads the sketches at
// random.
void rows_publish_sketches(void) {
  if (world.awake_count < world.ids.rows) {
    for (int i = 0; i < world.awake_count; i++) {
      publish_motion(awake_body(i)->id, world.sketches[world.awake[i]]);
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
  const double *exact = exact_row(body);
  publish_motion(body->id, quad_of(body->position, body->velocity));
  for (int column = BUNCE_RADIUS; column <= BUNCE_FLAGS; column++) {
    rows.shared[body->id].columns[column] = (float)exact[column];
  }
}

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

void rows_take_up(Body *body) {
  if (!was_written(body->id)) return;
  Vec position = merge_written(body->id, BUNCE_X, body->position);
  Vec velocity = merge_written(body->id, BUNCE_VX, body->velocity);
  if (any(position != body->position)) body_place(body, position);
  if (any(velocity != body->velocity) && is_velocity(velocity)) body_set_velocity(body, velocity);
  rows_publish(body);
}

void rows_take_up_all(void) {
  for (int id = next_written(0); id < world.ids.rows; id = next_written(id + 1)) {
    if (ids_has(&world.ids, id)) rows_take_up(body_with_id(id));
  }
}

intptr_t bodies_ptr(void) { return world.ready ? (intptr_t)rows.shared : BUNCE_NO_WORLD; }

int body_stride(void) { return BUNCE_BODY_STRIDE; }

int body_rows(void) { return world.ready ? world.ids.rows : BUNCE_NO_WORLD; }

intptr_t read_body(double id) {
  int found = ids_find(&world.ids, id);
  return found < 0 ? found : (intptr_t)exact_row(body_with_id(found));
}
