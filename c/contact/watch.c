#include "contact/watch.h"

#include "base/sort.h"
#include "contact/pairs.h"
#include "space/approach.h"
#include "space/boundary.h"
#include "space/grid.h"
#include "space/tree.h"
#include "world/path.h"

// Free bodies touch to within rounding. The solver leaves pressed ones a hair apart, and more for a
// while under a load that swings.
static bool is_touching(const Body *body, int other) {
  if (!may_meet(body, other) || is_open_side(other)) return false;
  const Body *partner = other >= 0 ? body_with_id(other) : body;
  double gap = nearness_to(body, other).gap;
  if (!((body->flags | partner->flags) & PRESSED)) return gap <= ROUNDING;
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
         count < SCANS_PER_SEARCH && (boundary = next_boundary(body, reach, &cursor)) != NOTHING;) {
      if (kind_of(boundary) == kind && is_touching(body, boundary))
        found[count++] = public_id_of(boundary);
    }
  }
  sort_integers(found, count);
  return count;
}

static const Obstacle *area_of(int other) {
  static Obstacle box;
  if (other != THE_BOX) return obstacle_at(other);
  box.shape = (Shape){.centre = world.size / 2, .axis = {1, 0}, .half = world.size / 2};
  return &box;
}

static bool senses(const Obstacle *obstacle, const Body *body) {
  return obstacle->is_sensor && filters_agree(obstacle->filter, filter_of(body));
}

static double gap_at(const Obstacle *area, const Body *body, double now) {
  Shape shape = shape_at(area, now * world.slice.stretch);
  return shape_nearness(&shape, position_at(body, now), body->radius).gap;
}

// It begins at a gap of 0 and ends at one of ROUNDING, so that rounding cannot begin it twice.
static void watch_area(BunceWatch kind, const Body *body, int other, double since, double until) {
  const Obstacle *area = area_of(other);
  if (gap_at(area, body, since) < 0 ||
      (since < until && time_to_obstacle(area, body, since, until, LEAST_SPEED) < until)) {
    notice(kind, body, other, gap_at(area, body, until) >= ROUNDING);
  }
}

void watch_path(const Body *body, double since, double until) {
  if (is_watched(BUNCE_WATCH_SENSORS)) {
    int32_t near[SCANS_PER_SEARCH]; // sorted, so that the shape of the tree decides nothing
    int count = 0;
    for (int cursor = 0, id;
         count < SCANS_PER_SEARCH &&
         (id = next_obstacle(swept_by(body, since, until), &cursor)) != NO_OBSTACLE;) {
      if (senses(&obstacles.all[id], body)) near[count++] = id;
    }
    sort_integers(near, count);
    for (int i = 0; i < count; i++)
      watch_area(BUNCE_WATCH_SENSORS, body, FIRST_OBSTACLE - near[i], since, until);
  }
  if (is_watched(BUNCE_WATCH_LEAVING) && world.open_sides) {
    watch_area(BUNCE_WATCH_LEAVING, body, THE_BOX, since, until);
  }
}

static bool holds(const Encounter *encounter) {
  const Body *body = body_with_id(encounter->body);
  if (encounter->kind == BUNCE_WATCH_TOUCHES) return is_touching(body, encounter->other);
  const Obstacle *area = area_of(encounter->other);
  return (encounter->other == THE_BOX || senses(area, body)) && gap_at(area, body, 0) < ROUNDING;
}

// Such a body comes to touch another only by an impact, which has been noticed. But it can slide
// from one boundary onto the next without one.
INLINE bool flies_free(const Body *body) {
  return (body->flags & (AWAKE | CONSTRAINED | CROWDED)) == AWAKE;
}

static void watch_touches(const Body *body, BunceKind first_kind) {
  for (BunceKind kind = first_kind; kind <= BUNCE_KIND_OBSTACLE; kind++) {
    for (int i = 0, count = find_touching(body, kind); i < count; i++) {
      notice(BUNCE_WATCH_TOUCHES, body, name_of(kind, grid.found[i]), false);
    }
  }
}

// In order of id. A heap so deep that the searches run out is left until it has spread.
static void look_at_those_due(void) {
  bool everyone = notices.looks_at_sleepers;
  notices.looks_at_sleepers = false;
  int64_t scan_limit = grid.scanned + scan_allowance(4.0 * world.ids.count);
  for (int word = 0; 64 * word < world.ids.rows; word++) {
    uint64_t due = world.ids.used[word] & (everyone ? UINT64_MAX : notices.due_bodies[word]);
    for (notices.due_bodies[word] = 0; due; due &= due - 1) {
      const Body *body = body_with_id(64 * word + __builtin_ctzll(due));
      watch_path(body, 0, 0);
      if (!is_watched(BUNCE_WATCH_TOUCHES) || grid.scanned >= scan_limit) continue;
      watch_touches(body, everyone || !flies_free(body) ? BUNCE_KIND_BODY : BUNCE_KIND_WALL);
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

void watch_bodies(void) {
  notices_review(holds);
  bool has_areas = tree.count > 0 || (is_watched(BUNCE_WATCH_LEAVING) && world.open_sides);
  for (int i = 0; i < world.awake_count; i++) {
    const Body *body = awake_body(i);
    bool is_inside =
        box_holds(box_grown(world.fence, -body->radius - 2 * ROUNDING), body->position);
    if (has_areas || !is_inside || !flies_free(body)) note_due(body);
  }
  look_at_those_due();
}
