// Easing is gradient descent on the sum of the squared overlaps, one body at a time. Unlike pushing
// pairs apart, that comes smoothly to a minimum even where there is no room for all.
#include "ease.h"

#include "grid.h"
#include "obstacle.h"
#include "sleep.h"

#define RATE 0.57      // of the gradient; among six neighbours, an over-relaxation of 1.7
#define CLEARANCE 0.04 // of the radius: aiming past touching ends the descent in finite time
#define PATIENCE 0.5   // s without progress before easing starts to fade
#define FADE_TIME 0.5  // s
#define SHALLOW 0.5    // of the radius: an obstacle this little way in is still on its own side

enum {
  PASSES = 24,
  LOCAL_PASSES = 4, // after these, whole clusters make way
};

static struct {
  double least_strain; // the lowest sum of squared overlaps since the fresh start
  double stalled;      // s since that last fell by much
  double strain;       // in this pass
  int queued;          // slots in world.scratch, each marked GROUPED
  uint32_t shuffle;    // seeds directions
} easing;

void ease_afresh(void) {
  easing.least_strain = INFINITY;
  easing.stalled = 0;
  easing.shuffle = 0;
}

static double strength(void) { return clamp(1 - (easing.stalled - PATIENCE) / FADE_TIME, 0, 1); }

bool ease_has_given_up(void) { return strength() == 0; }

static void enqueue(Body *body) {
  if (!(body->flags & GROUPED)) world.scratch[easing.queued++] = slot_of(body);
  body->flags |= GROUPED;
}

// The way that its neighbours push a body. One that is too close to another nudges it in turn; one
// that only touches stays put until it is nudged, so that a rack or a cradle keeps its shape.
static Vec push_of_neighbours(Body *body, int pass) {
  Vec push = ORIGIN;
  double stiffness = 0;
  int found = grid_find_near(body->position, body->radius * (1 + CLEARANCE));
  bool nudged = body->flags & NUDGED;
  body->flags &= ~(CROWDED | NUDGED);
  for (int i = 0; i < found; i++) {
    Body *other = found_body(i);
    Vec away = body->position - other->position;
    double distance = length(away), smaller = lesser(body->radius, other->radius);
    bool loaded = has_gravity() || (body->flags | other->flags) & (HELD | SQUEEZED);
    double excess = body->radius + other->radius - distance - allowed_overlap(smaller, loaded);
    double depth = excess + CLEARANCE * smaller;
    if (other == body || depth <= 0) continue;
    if (excess > 0) {
      easing.strain += square(excess);
      raise_flags(body, CROWDED);
    }
    if (excess > 0 || (nudged && pass >= LOCAL_PASSES)) {
      enqueue(other);
      other->flags |= NUDGED;
    }
    Vec direction = distance > 0 ? away / distance : any_direction(easing.shuffle++);
    // A row that is exactly in line, as against a wall, would never buckle by itself.
    if (excess > 0.1 * smaller && any(away == ORIGIN) && pass >= LOCAL_PASSES) {
      direction += any_direction(easing.shuffle++) / 8;
    }
    // A large body yields little to a small one. Mass plays no part, or a light body could be
    // trapped for good between a heavy one and a wall.
    double yield = greater(0.1, smaller / body->radius);
    push += direction * (depth * yield);
    stiffness += yield;
  }
  if (!nudged && !(body->flags & CROWDED)) return ORIGIN;
  return push * (stiffness > 6 ? 2.5 / stiffness : RATE);
}

// A body comes straight out of a shallow overlap, and glides out of a deep one over some slices.
static void leave_obstacles(Body *body, int pass) {
  Vec pushed = body->position;
  double depth = push_out_of_obstacles(&pushed, body->radius);
  if (depth <= (body->flags & PRESSED ? 1e-3 : OVERLAP_EPSILON)) return;
  raise_flags(body, CROWDED);
  Vec out = depth < SHALLOW * body->radius ? pushed - body->position : ORIGIN;
  if (pass == 0 && !ease_has_given_up()) out = way_out_of_obstacles(body->position, body->radius);
  easing.strain += square(depth) + dot(out, out);
  body->position += limit_length(out, length(out) / 3 + SHALLOW * body->radius) * strength();
}

static void ease_body(Body *body, int pass) {
  wake(body);
  Vec move = push_of_neighbours(body, pass) * strength();
  // Short moves cannot carry it through a thin obstacle.
  if (obstacles.nodes > 0) move = limit_length(move, 0.8 * SHALLOW * body->radius);
  body->position += move;
  leave_obstacles(body, pass);
  body->position = vec_clamp(body->position, room_for(body->radius));
  grid_follow(body, body->position, body->position);
}

// Returns whether any body overlapped.
static bool ease_pass(int pass, int64_t scan_limit) {
  easing.strain = 0;
  for (int i = 0; i < easing.queued && grid.scanned < scan_limit; i++) {
    Body *body = &world.bodies[world.scratch[i]];
    if (body->flags & (CROWDED | NUDGED)) ease_body(body, pass);
  }
  return easing.strain > 0;
}

static void weigh_progress(void) {
  if (easing.strain == 0) {
    ease_afresh();
  } else if (easing.strain < 0.9 * easing.least_strain) {
    easing.least_strain = easing.strain;
    easing.stalled = lesser(easing.stalled, ease_has_given_up() ? INFINITY : 0);
  } else {
    easing.stalled += world.slice.duration;
  }
}

void ease(void) {
  if (!(world.awake_flags & CROWDED)) {
    ease_afresh();
    return;
  }
  easing.queued = 0;
  for (int i = 0; i < world.awake_count; i++) {
    if (awake_body(i)->flags & CROWDED) enqueue(awake_body(i));
  }
  int64_t scan_limit = grid_scan_limit();
  double first_strain = 0;
  int passes = easing.stalled < PATIENCE / 4 ? PASSES : PASSES / 4; // spend little on a lost cause
  for (int pass = 0; pass < passes && grid.scanned < scan_limit; pass++) {
    if (!ease_pass(pass, scan_limit)) break;
    if (pass == 0) first_strain = easing.strain;
    world.exact = false;
    if (ease_has_given_up()) break;
  }
  // The first pass is the measure, as the scan limit may cut a later one short.
  if (easing.strain > 0 || grid.scanned >= scan_limit) easing.strain = first_strain;
  weigh_progress();

  for (int i = 0; i < easing.queued; i++) {
    Body *body = &world.bodies[world.scratch[i]];
    wake(body);
    body->flags &= ~(GROUPED | NUDGED);
    if (body->flags & CROWDED && !(body->flags & HELD)) body->velocity *= strength();
  }
}
