#include "contact/watch.h"

#include "base/sort.h"
#include "contact/areas.h"
#include "contact/pairs.h"
#include "space/boundary.h"
#include "space/grid.h"
#include "space/query.h"
#include "space/tree.h"
#include "space/vicinity.h"

INLINE bool is_being_solved(const Body *body) {
  return (body->flags & (AWAKE | PRESSED)) == (AWAKE | PRESSED);
}

// Free bodies touch to within rounding. The solver leaves pressed ones a hair apart, and more for a
// while under a load that swings. A sleeper makes no such allowance for a body that flies past it.
static bool is_touching(const Body *body, int other) {
  if (!may_meet(body, other) || is_open_side(other)) return false;
  const Body *partner = other >= 0 ? body_with_id(other) : body;
  double gap = nearness_to(body, other).gap;
  bool is_pressed =
      body->flags & partner->flags & PRESSED || is_being_solved(body) || is_being_solved(partner);
  if (!is_pressed) return gap <= ROUNDING;
  if (gap <= SLOP * lesser(body->radius, partner->radius)) return true;
  for (Edge edge = edges_of(body); gap < skin_of(body) + skin_of(partner) && next_edge(&edge);) {
    if (edge.other == other) return edge.contact->push > 0;
  }
  return false;
}

int find_touching(const Body *body, BunceKind kind) {
  double reach = 2 * THICKEST_SKIN + SLOP * body->radius;
  int32_t *found = grid.found;
  int count = 0;
  if (kind == BUNCE_KIND_BODY) {
    for (int i = 0, near = grid_find_near(body, reach); i < near; i++) {
      int id = found_body(i)->id;
      if (id != body->id && is_touching(body, id)) found[count++] = id;
    }
  } else {
    for (int cursor = 0, boundary;
         count < MOST_BOUNDARIES && (boundary = next_boundary(body, reach, &cursor)) != NOTHING;) {
      if (kind_of(boundary) == kind && is_touching(body, boundary))
        found[count++] = public_id_of(boundary);
    }
  }
  sort_integers(found, count);
  return count;
}

static bool holds(const Encounter *encounter) {
  const Body *body = body_with_id(encounter->body);
  if (encounter->kind == BUNCE_WATCH_TOUCHES) return is_touching(body, encounter->other);
  return is_in_sensor(body, encounter->other);
}

static void watch_touches(const Body *body) {
  for (BunceKind kind = BUNCE_KIND_BODY; kind <= BUNCE_KIND_OBSTACLE; kind++) {
    for (int i = 0, count = find_touching(body, kind); i < count; i++) {
      notice(BUNCE_WATCH_TOUCHES, body, name_of(kind, grid.found[i]), false);
    }
  }
}

// In order of id. A heap so deep that the searches run out is left until it has spread.
static void look_at_those_due(void) {
  bool everyone = notices.looks_at_sleepers;
  notices.looks_at_sleepers = false;
  notices.found_by_sensors = 0;
  int64_t scan_limit = grid.scanned + scan_allowance(4.0 * world.ids.count);
  for (int word = 0; 64 * word < world.ids.rows; word++) {
    uint64_t due = world.ids.used[word] & (everyone ? UINT64_MAX : notices.due_bodies[word]);
    for (notices.due_bodies[word] = 0; due; due &= due - 1) {
      const Body *body = body_with_id(64 * word + __builtin_ctzll(due));
      watch_place(body);
      if (is_watched(BUNCE_WATCH_TOUCHES) && grid.scanned < scan_limit) watch_touches(body);
    }
  }
  notices.looks_at_sleepers |= grid.scanned >= scan_limit;
}

void watch_edits(void) {
  notices.demand = notices.encounter_count;
  if (notices.is_reviewed && !notices.looks_at_sleepers && !(world.awake_flags & CROWDED)) return;
  tree_refresh();
  notices_review(holds);
  for (int i = 0; i < world.awake_count; i++) {
    if (awake_body(i)->flags & CROWDED) note_due(awake_body(i));
  }
  look_at_those_due();
}

// Whether a body may be at a side of the box or beyond it, or at an obstacle.
INLINE bool is_near_boundary(const Body *body) {
  double reach = body->radius + 2 * ROUNDING;
  Box bounds = box_around(body->position, reach);
  // The tree's answer alone depends on how it was built, and the order of notices must not.
  return any((bounds.low < ORIGIN) | (bounds.high > world.size)) ||
         (!has_kept_away(body) && nearest_obstacle(body->position, reach, NULL) != BUNCE_NOT_FOUND);
}

// A free body comes to touch another by an impact, which has been noticed; one that was eased or
// halted is due already. But it can slide from one boundary onto the next with no impact.
void watch_bodies(void) {
  notices_review(holds);
  for (int i = 0; i < world.awake_count; i++) {
    const Body *body = awake_body(i);
    if (body->flags & (CONSTRAINED | CROWDED) || is_near_boundary(body)) note_due(body);
  }
  look_at_those_due();
}
