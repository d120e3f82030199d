#include "invariants.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/checks.h"
#include "contact/overlap.h"
#include "contact/pairs.h"
#include "space/boundary.h"
#include "space/grid.h"
#include "space/tree.h"
#include "world/events.h"
#include "world/material.h"
#include "world/notices.h"
#include "world/rows.h"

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
  for (int i = grid_find(box_around(body->position, 0), 0) - 1; i >= 0; i--) {
    times += found_body(i) == body;
  }
  return times;
}

static int times_joined(const Body *body, int other) {
  int times = 0;
  for (Edge edge = edges_of(body); next_edge(&edge);) times += edge.other == other;
  return times;
}

// Each pair is in the table once, and both of its bodies know it.
static void check_contacts(const Body *body) {
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    REQUIRE(times_joined(body, edge.other) == 1);
    REQUIRE(edge.contact->push >= 0 && isfinite(edge.contact->push) && isfinite(edge.contact->rub));
    if (edge.other < 0) continue;
    REQUIRE(ids_has(&world.ids, edge.other));
    const Body *other = body_with_id(edge.other);
    REQUIRE(times_joined(other, body->id) == 1);
  }
}

// Under gravity a sleeper is held, jammed, or pressed by something.
static void check_support(const Body *body) {
  if (body->flags & FORCED) return; // its pull may pass through 0, and it may sleep there
  REQUIRE(has_gravity() || !(body->flags & SUPPORTED));
  if (!has_gravity() || body->flags & (AWAKE | HELD) || is_jammed(body)) return;
  REQUIRE(body->flags & PRESSED && has_contacts(body));
}

static void check_body(int id) {
  const Body *body = body_with_id(id);
  const double *row = row_of(id);
  for (int column = 0; column <= BUNCE_FLAGS; column++) REQUIRE(isfinite(row[column]));
  REQUIRE(body->id == id);
  REQUIRE(body->flags & AWAKE || is_calm(body) || world.has_light_sleepers);
  REQUIRE(box_holds(room_for(body->radius), body->position));
  REQUIRE(is_velocity(body->velocity));
  REQUIRE(fabs(row[BUNCE_SPIN]) <= BUNCE_MAX_SPEED && fabs(row[BUNCE_ANGLE]) < 3.1416);
  REQUIRE(!(body->flags & (REMOVED | STEERED)) && !is_heaped(body));
  REQUIRE(body->flags & AWAKE || (is_zero(body->velocity) && row[BUNCE_SPIN] == 0));
  REQUIRE(times_found(body) == 1);
  check_contacts(body);
  check_support(body);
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

// Each notice is whole, and the beginnings less the ends are the encounters that were gained.
static void check_notices(int encounters_before) {
  int gained = 0;
  REQUIRE(notice_count() <= NOTICES_PER_ENCOUNTER * notices.capacity);
  for (int i = 0; i < notice_count(); i++) {
    const float *row = notices.rows[i];
    float type = row[BUNCE_NOTICE_TYPE];
    REQUIRE(is_count(type, BUNCE_LEAVE) && is_count(row[BUNCE_NOTICE_KIND], BUNCE_KIND_OBSTACLE));
    REQUIRE(is_count(row[BUNCE_NOTICE_BODY], world.ids.capacity) && row[BUNCE_NOTICE_OTHER] >= 0);
    gained +=
        (type == BUNCE_TOUCH || type == BUNCE_ENTER) - (type == BUNCE_PART || type == BUNCE_EXIT);
  }
  REQUIRE(gained == notices.encounter_count - encounters_before);
}

// Whether nothing overlaps anything by more than rounding.
static bool all_apart(void) {
  for (const Body *a = world.bodies; a < world.bodies + world.slots; a++) {
    if (a->flags & REMOVED) continue;
    for (const Body *b = world.bodies; b < a; b++) {
      double reach = (a->radius + b->radius) * (1 - 1e-11) - ROUNDING;
      if (length(a->position - b->position) < reach && may_meet(a, b->id)) return false;
    }
    for (int id = 0; id < obstacles.ids.rows; id++) {
      if (!ids_has(&obstacles.ids, id) || !is_solid_for(&obstacles.all[id], filter_of(a))) continue;
      double gap = shape_nearness(&obstacles.all[id].shape, a->position, a->radius).gap;
      if (gap < -ROUNDING - 1e-11 * a->radius) return false;
    }
  }
  return true;
}

// What a step must keep, or may only lose.
typedef struct {
  Vec momentum;
  double energy;  // of motion, spin and height
  double mass;    // in all
  double agility; // the sum of mass times speed, by which the rounding of momentum goes
  bool driven;    // by a hand, feet, a force or a moving obstacle
  bool braked;    // by a boundary, a jam or drag
} Ledger;

static Ledger take_ledger(void) {
  Ledger ledger = {
      .energy = kinetic_energy(), .driven = mover_count() > 0, .braked = world.drag > 0};
  for (const Body *body = world.bodies; body < world.bodies + world.slots; body++) {
    if (body->flags & REMOVED) continue;
    double mass = traits_of(body)->mass, fall = dot(world.gravity, body->position);
    ledger.momentum += body->velocity * mass;
    ledger.energy -= mass * fall;
    ledger.mass += mass;
    ledger.agility += mass * (length(body->velocity) + fabs(traits_of(body)->spin) * body->radius);
    ledger.driven |= body->flags & (HELD | WALKING | FORCED);
    ledger.braked |= body->flags & (CROWDED | COVERED);
  }
  return ledger;
}

// Whether a body could come to a boundary in this time, at the speed that all the energy gives it.
static bool may_reach_boundary(double dt) {
  double energy = kinetic_energy();
  for (const Body *body = world.bodies; body < world.bodies + world.slots; body++) {
    if (body->flags & REMOVED) continue;
    double speed = sqrt(2 * energy * body->inverse_mass) + 2 * length(world.gravity) * dt;
    int cursor = 0;
    double reach = (speed + PUSH_OUT_SPEED) * dt + 2 * THICKEST_SKIN;
    if (next_boundary(body, reach, &cursor) != NOTHING) return true;
  }
  return false;
}

static void check_ledger(Ledger before, double dt, bool were_apart, bool isolated) {
  Ledger after = take_ledger();
  if (before.driven) return;
  double gravity = length(world.gravity), weight = before.mass * gravity;
  double rounding = 1e-5 * (kinetic_energy() + fabs(before.energy)) + 1e-6 * before.mass;
  // Under gravity, taking out an overlap lifts what lies on it.
  double lift = step_was_exact() ? 0 : weight * PUSH_OUT_SPEED * dt;
  if (!has_gravity() || (were_apart && !after.braked)) {
    REQUIRE(after.energy <= before.energy + lift + rounding);
  }
  if (!isolated || before.braked || after.braked || world.work_left <= world.work_reserved) return;
  Vec change = after.momentum - before.momentum - world.gravity * (before.mass * dt);
  REQUIRE(length(change) <= 1e-5 * (before.agility + weight * dt));
}

int checked_step(double dt) {
  if (!within(dt, 0, BUNCE_MAX_DT)) return step(dt);
  step(0); // takes up the caller's writes
  tree_refresh();
  bool were_apart = all_apart(), isolated = !may_reach_boundary(dt);
  Ledger before = take_ledger();
  int64_t scanned = grid.scanned;
  int encounters = notices.encounter_count;
  int impacts = step(dt);
  REQUIRE(impacts >= 0);

  double slices = ceil(dt * 50), bodies = world.ids.count;
  double budget = world.budget > 0 ? world.budget : 20000 + 24 * bodies * slices;
  REQUIRE(impacts <= budget && event_count() <= impacts);
  // However hard the scene, a search costs no more than a few looks at every body.
  REQUIRE(grid.scanned - scanned <= (3 * budget + 50 * bodies * slices) * (16 * bodies + 500));
  check_events(dt);
  check_notices(encounters);
  check_world();
  check_ledger(before, dt, were_apart, isolated);
  if (were_apart && step_was_exact()) REQUIRE(all_apart());
  return impacts;
}

static uint64_t mix(uint64_t hash, double value) { return (hash ^ bits_of(value)) * 0x100000001B3; }

uint64_t world_hash(void) {
  double settings[] = {world.size[X],     world.size[Y],       world.gravity[X], world.gravity[Y],
                       world.restitution, world.friction,      world.drag,       world.budget,
                       world.rolling,     world.stop_speed,    body_rows(),      awake_count(),
                       event_count(),     obstacles.ids.count, world.open_sides, notices.watched,
                       notice_count()};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) hash = mix(hash, settings[i]);
  for (int id = 0; id < body_rows(); id++) {
    if (!ids_has(&world.ids, id)) continue;
    const double *row = row_of(id);
    for (int column = 0; column < BUNCE_BODY_STRIDE; column++) hash = mix(hash, row[column]);
    const Body *body = body_with_id(id);
    hash = mix(mix(hash, filter_of(body).category), filter_of(body).mask);
    hash = mix(mix(hash, pull_on(body)[X]), pull_on(body)[Y]);
  }
  for (int id = 0; id < obstacles.ids.rows; id++) {
    if (!ids_has(&obstacles.ids, id)) continue;
    const double *pose = (const double *)read_obstacle(id); // NOLINT(performance-no-int-to-ptr)
    for (int column = 0; column < BUNCE_POSE_STRIDE; column++) hash = mix(hash, pose[column]);
  }
  return hash;
}
