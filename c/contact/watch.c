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

static void watch_touches(const Body *body) {
  for (BunceKind kind = BUNCE_KIND_BODY; kind <= BUNCE_KIND_OBSTACLE; kind++) {
    for (int i = 0, count = find_touching(body, kind); i < count; i++) {
      notice(BUNCE_WATCH_TOUCHES, body, name_of(kind, grid.found[i]), false);
    }
  }
}

// In order of id. A heap so deep that the searches run out is left until it has spread.
static void look_at_those_with(unsigned flags) {
  notices_review(holds);
  bool everyone = notices.looks_at_sleepers;
  notices.looks_at_sleepers = false;
  int64_t scan_limit = grid.scanned + scan_allowance(4.0 * world.ids.count);
  for (int id = 0; id < world.ids.rows; id++) {
    if (!ids_has(&world.ids, id)) continue;
    Body *body = body_with_id(id);
    if (!everyone && !(body->flags & flags)) continue;
    body->flags &= ~UNWATCHED;
    watch_path(body, 0, 0);
    if (is_watched(BUNCE_WATCH_TOUCHES) && grid.scanned < scan_limit) watch_touches(body);
  }
  notices.looks_at_sleepers |= grid.scanned >= scan_limit;
}

void watch_edits(void) {
  tree_refresh();
  notices.demand = notices.encounter_count;
  look_at_those_with(CROWDED);
}

void watch_bodies(void) { look_at_those_with(AWAKE | UNWATCHED); }
