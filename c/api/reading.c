// The exports that read the state.
#include "api/checks.h"
#include "space/grid.h"
#include "world/events.h"
#include "world/notices.h"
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

intptr_t read_obstacle(double id) {
  static Vec row[BUNCE_POSE_STRIDE / 2];
  int found = find_id(&obstacles.ids, id);
  if (found < 0) return found;
  const Obstacle *obstacle = &obstacles.all[found];
  row[BUNCE_POSE_X / 2] = obstacle->shape.centre;
  row[BUNCE_POSE_PIVOT_X / 2] = obstacle->pivot;
  row[BUNCE_POSE_VX / 2] = obstacle->velocity;
  row[BUNCE_POSE_SPIN / 2] = (Vec){obstacle->spin, obstacle->angle};
  return (intptr_t)row;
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

#if IS_FULL
int mover_count(void) {
  int count = 0;
  for (int i = 0; has_movers() && i < obstacles.mover_count; i++) count += will_move(mover_at(i));
  return (int)if_ready(count);
}

intptr_t notices_ptr(void) { return if_ready((intptr_t)notices.rows); }

int notice_count(void) { return (int)if_ready(notices.count); }

int notice_demand(void) { return (int)if_ready(notices.demand); }
#endif
