#include "space/query.h"

#include "space/boundary.h"
#include "space/grid.h"
#include "space/seams.h"
#include "space/tree.h"
#include "world/path.h"

typedef struct {
  double distance;
  int id;
} Nearest;

static void consider(Nearest *nearest, int id, double distance) {
  bool wins_tie = nearest->id == BUNCE_NOT_FOUND || id < nearest->id;
  if (distance < nearest->distance || (distance == nearest->distance && wins_tie)) {
    *nearest = (Nearest){distance, id};
  }
}

int nearest_body(Vec point, double reach, Measure measure) {
  Nearest nearest = {INFINITY, BUNCE_NOT_FOUND};
  for (int i = grid_find((Box){point, point}, reach) - 1; i >= 0; i--) {
    const Body *body = found_body(i);
    double to_centre = length(body->position - point);
    consider(&nearest, body->id, measure == TO_EDGE ? to_centre - body->radius : to_centre);
  }
  return nearest.id;
}

int nearest_obstacle(Vec point, double reach, const Filter *filter) {
  tree_refresh();
  Nearest nearest = {reach, BUNCE_NOT_FOUND};
  Box area = box_around(point, reach);
  for (int cursor = 0, id; (id = next_obstacle(area, &cursor)) != NO_OBSTACLE;) {
    if (filter && !is_solid_for(&obstacles.all[id], *filter)) continue;
    consider(&nearest, id, shape_nearness(&obstacles.all[id].shape, point, 0).gap);
  }
  return nearest.id;
}

// Brings `first` forward to any body that the probe meets between two distances.
INLINE Meeting meet_bodies(Meeting first, const Body *probe, Filter filter, int ignored_id,
                           double from, double until) {
  int found = grid_find(box_between(position_at(probe, from), position_at(probe, until)),
                        probe->radius + (IS_FULL ? ROUNDING : 0));
  for (int i = 0; i < found; i++) {
    const Body *body = found_body(i);
    if (body->id == ignored_id || !filters_agree(filter, filter_of(body))) continue;
    Vec offset = body->position - probe->position;
    double time = time_to_meet(offset, probe->velocity, probe->radius + body->radius, 0);
    bool wins_tie = first.other >= 0 && body->id < world.bodies[first.other].id;
    if (time < first.time || (time == first.time && wins_tie)) {
      first = (Meeting){time, slot_of(body)};
    }
  }
  return first;
}

// The same for obstacles.
INLINE Meeting meet_obstacles_between(Meeting first, const Body *probe, Filter filter, double from,
                                      double until) {
  enum { END_OF_PIECE = INT32_MAX }; // it loses any tie
  Meeting met = IS_FULL && until < first.time ? (Meeting){until, END_OF_PIECE} : first;
  meet_obstacles(&met, probe, filter, 0, from, 0);
  return IS_FULL && met.other == END_OF_PIECE ? first : met;
}

// A slanted path's box holds far more than the path comes near, so it goes piece by piece. But the
// grid wraps round, and shows the same bodies again to piece after piece in open space. So once the
// pieces have cost as much as a look at every body, one such look finishes them.
static Meeting first_meeting(const Body *probe, Filter filter, double distance, int ignored_id) {
  tree_refresh();
  Meeting boundary = {distance, NOTHING}, body = boundary;
  meet_walls(&boundary, probe, 0);
  bool in_pieces = is_crowd() || has_many_obstacles();
  int64_t scan_limit = grid.scanned + world.slots;
  for (double from = 0, until, searched = -1;; from = until) {
    until = in_pieces ? lesser(boundary.time, CAST_GROWTH * from + CAST_PIECE + probe->radius)
                      : boundary.time;
    boundary = meet_obstacles_between(boundary, probe, filter, from, until);
    if (IS_FULL && probe->radius == 0) {
      boundary = meet_seams(boundary, probe, filter, from, lesser(until, boundary.time));
    }
    if (!IS_FULL || searched < until) {
      searched =
          IS_FULL && grid.scanned > scan_limit ? boundary.time : lesser(until, boundary.time);
      body = meet_bodies(body, probe, filter, ignored_id, from, searched);
    }
    Meeting first = body.time < boundary.time ? body : boundary;
    if (!in_pieces || until >= first.time) return first;
  }
}

Hit cast(const Body *probe, Filter filter, double distance, int ignored_id) {
  Meeting first = first_meeting(probe, filter, distance + HAIR, ignored_id);
  if (first.other == NOTHING || is_open_side(first.other)) return (Hit){.other = NOTHING};
  first.time = lesser(first.time, distance);
  Vec centre = position_at(probe, first.time), normal;
  if (first.other >= 0) {
    normal = world.bodies[first.other].position - centre;
    normal /= length(normal);
  } else { // measured from just short of the hit, since a ray ends in the very surface
    Vec before = centre - probe->velocity * (probe->radius > 0 ? 0 : ROUNDING / 10);
    normal = boundary_nearness(first.other, before, 0).normal;
  }
  return (Hit){centre + normal * probe->radius, normal, first.time, first.other};
}
