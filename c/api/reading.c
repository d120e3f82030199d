// The exports that read the state.
#include "api/checks.h"
#include "space/grid.h"
#include "world/events.h"
#include "world/rows.h"

static intptr_t if_ready(intptr_t answer) { return world.ready ? answer : BUNCE_NO_WORLD; }

int step_was_exact(void) { return (int)if_ready(world.exact); }

int awake_count(void) { return (int)if_ready(world.ids.count - world.sleeper_count); }

intptr_t bodies_ptr(void) { return if_ready((intptr_t)rows.shared); }

int body_stride(void) { return BUNCE_BODY_STRIDE; }

int body_rows(void) { return (int)if_ready(world.ids.rows); }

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

intptr_t read_body(double id) {
  int found = find_id(&world.ids, id);
  return found < 0 ? found : (intptr_t)exact_row(body_with_id(found));
}

intptr_t events_ptr(void) { return if_ready((intptr_t)events.rows); }

int event_stride(void) { return BUNCE_EVENT_STRIDE; }

int event_count(void) { return (int)if_ready(events.count); }

intptr_t query_ptr(void) { return if_ready((intptr_t)grid.found); }

double kinetic_energy(void) {
  if (!world.ready) return BUNCE_NO_WORLD;
  double twice = 0;
  for (int i = 0; i < world.awake_count; i++) {
    const Body *body = awake_body(i);
    if (body->flags & REMOVED) continue;
    double rim = body->flags & SPINNING ? traits_of(body)->spin * body->radius : 0;
    twice += (dot(body->velocity, body->velocity) + rim * rim / 2) / body->inverse_mass;
  }
  return twice / 2;
}
