#include "invariants.h"

#include <stdio.h>
#include <stdlib.h>

#include "events.h"
#include "grid.h"
#include "obstacle.h"
#include "rows.h"

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static void require(bool holds, const char *condition, int line) {
  if (holds) return;
  fprintf(stderr, "invariants.c:%d: broken: %s\n", line, condition);
  abort();
}

static const double *row_of(int id) {
  return (const double *)read_body(id); // NOLINT(performance-no-int-to-ptr)
}

static int times_found(const Body *body) {
  int times = 0;
  for (int i = grid_find_near(body->position, 0) - 1; i >= 0; i--) times += found_body(i) == body;
  return times;
}

static void check_body(int id) {
  const Body *body = body_with_id(id);
  const double *row = row_of(id);
  for (int column = 0; column <= BUNCE_FLAGS; column++) REQUIRE(isfinite(row[column]));
  REQUIRE(body->id == id);
  REQUIRE(box_holds(room_for(body->radius), body->position));
  REQUIRE(is_velocity(body->velocity));
  REQUIRE(fabs(row[BUNCE_SPIN]) <= BUNCE_MAX_SPEED && fabs(row[BUNCE_ANGLE]) < 3.1416);
  REQUIRE(!(body->flags & (REMOVED | GROUPED | STEERED | DROWSY | NUDGED)));
  REQUIRE(body->flags & AWAKE || (is_zero(body->velocity) && row[BUNCE_SPIN] == 0));
  REQUIRE(times_found(body) == 1);
  for (int column = 0; column < 4; column++)
    REQUIRE(rows.published[id][column] == (float)row[column]);
  for (int column = BUNCE_RADIUS; column <= BUNCE_FLAGS; column++) {
    REQUIRE(rows.shared[id].columns[column] == (float)row[column]);
  }
}

void check_world(void) {
  int awake = 0, listed = 0;
  for (int id = 0; id < body_rows(); id++) {
    if (!ids_has(&world.ids, id)) continue;
    check_body(id);
    awake += body_with_id(id)->flags & AWAKE;
  }
  for (int i = 0; i < world.awake_count; i++) {
    REQUIRE(awake_body(i)->flags & AWAKE);
    listed += !(awake_body(i)->flags & REMOVED);
  }
  REQUIRE(awake == awake_count() && listed == awake);
  REQUIRE(isfinite(kinetic_energy()));
}

static void check_events(double dt) {
  for (int i = 0; i < event_count(); i++) {
    const float *event = events.rows[i];
    for (int column = 0; column < BUNCE_EVENT_STRIDE; column++) REQUIRE(isfinite(event[column]));
    REQUIRE(event[BUNCE_EVENT_TIME] >= (i > 0 ? events.rows[i - 1][BUNCE_EVENT_TIME] : 0));
    REQUIRE(event[BUNCE_EVENT_TIME] <= (float)(dt * (1 + 1e-6)));
  }
}

// Whether nothing overlaps anything by more than rounding.
static bool all_apart(void) {
  for (const Body *a = world.bodies; a < world.bodies + world.slots; a++) {
    if (a->flags & REMOVED) continue;
    for (const Body *b = world.bodies; b < a; b++) {
      double reach = (a->radius + b->radius) * (1 - 1e-11) - OVERLAP_EPSILON;
      if (length(a->position - b->position) < reach) return false;
    }
    for (int id = 0; id < obstacles.ids.rows; id++) {
      if (!ids_has(&obstacles.ids, id)) continue;
      double gap = shape_nearness(&obstacles.shapes[id], a->position, a->radius).gap;
      if (gap < -OVERLAP_EPSILON - 1e-11 * a->radius) return false;
    }
  }
  return true;
}

int checked_step(double dt) {
  if (within(dt, 0, BUNCE_MAX_DT)) step(0); // takes up the caller's writes
  bool were_apart = all_apart();
  int64_t scanned = grid.scanned;
  int impacts = step(dt);
  if (impacts < 0) return impacts;

  double slices = ceil(dt * 50), bodies = world.ids.count;
  double budget = world.budget > 0 ? world.budget : 20000 + 16 * bodies * slices;
  REQUIRE(impacts <= budget && event_count() <= impacts);
  // However hard the scene, a search costs no more than a few looks at every body.
  REQUIRE(grid.scanned - scanned <= (3 * budget + 50 * bodies * slices) * (16 * bodies + 500));
  check_events(dt);
  check_world();
  if (were_apart && step_was_exact()) REQUIRE(all_apart());
  return impacts;
}

static uint64_t mix(uint64_t hash, double value) { return (hash ^ bits_of(value)) * 0x100000001B3; }

uint64_t world_hash(void) {
  double settings[] = {world.size[X],     world.size[Y],  world.gravity[X], world.gravity[Y],
                       world.restitution, world.friction, world.drag,       world.budget,
                       body_rows(),       awake_count(),  event_count(),    obstacles.ids.count};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) hash = mix(hash, settings[i]);
  for (int id = 0; id < body_rows(); id++) {
    if (!ids_has(&world.ids, id)) continue;
    const double *row = row_of(id);
    for (int column = 0; column < BUNCE_BODY_STRIDE; column++) hash = mix(hash, row[column]);
  }
  return hash;
}
