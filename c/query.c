// Questions about the world that change nothing in it.
#include "events.h"
#include "flight.h"
#include "grid.h"
#include "obstacle.h"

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

// Of the bodies within reach, the nearest by centre or by edge; the lower id if they tie.
static int nearest_body(Vec point, double reach, bool by_edge) {
  int status = status_if(is_point(point) && within(reach, 0, BUNCE_MAX_LENGTH));
  if (status) return status;
  int nearest = BUNCE_NOT_FOUND;
  double least = INFINITY;
  for (int i = grid_find_near(point, reach) - 1; i >= 0; i--) {
    const Body *body = found_body(i);
    double distance = length(body->position - point) - (by_edge ? body->radius : 0);
    if (distance > least || (distance == least && body->id > nearest)) continue;
    least = distance;
    nearest = body->id;
  }
  return nearest;
}

int body_at(double x, double y) { return nearest_body((Vec){x, y}, 0, false); }

int body_near(double x, double y, double reach) { return nearest_body((Vec){x, y}, reach, true); }

int obstacle_near(double x, double y, double reach) {
  Vec point = {x, y};
  int status = status_if(is_point(point) && within(reach, 0, BUNCE_MAX_LENGTH));
  if (status) return status;
  obstacles_refresh();
  int nearest = BUNCE_NOT_FOUND;
  Box area = box_grown((Box){point, point}, reach);
  for (int cursor = 0, id; (id = next_obstacle(area, &cursor)) != NO_OBSTACLE;) {
    double gap = shape_nearness(&obstacles.shapes[id], point, 0).gap;
    if (gap > reach || (gap == reach && nearest >= 0 && id > nearest)) continue;
    reach = gap;
    nearest = id;
  }
  return nearest;
}

static void shell_sort(int32_t *values, int count) {
  for (int gap = count; gap > 1;) {
    gap = gap < 5 ? 1 : gap * 5 / 11;
    for (int i = gap; i < count; i++) {
      int32_t value = values[i], place = i;
      for (; place >= gap && values[place - gap] > value; place -= gap) {
        values[place] = values[place - gap];
      }
      values[place] = value;
    }
  }
}

int query_rect(double left, double top, double width, double height) {
  Vec corner = {left, top}, size = {width, height};
  int status = status_if(is_point(corner) && is_point(size) && !any(size < ORIGIN));
  if (status) return status;
  int count = grid_find((Box){corner, corner + size}, 0);
  for (int i = 0; i < count; i++) grid.found[i] = found_body(i)->id;
  shell_sort(grid.found, count);
  return count;
}

intptr_t query_ptr(void) { return world.ready ? (intptr_t)grid.found : BUNCE_NO_WORLD; }

// Moving at unit speed, a time is a distance.
static Meeting cast(Vec start, Vec direction, double radius, double distance, double ignored) {
  obstacles_refresh();
  Meeting first = {distance, NOTHING};
  first = meet_fixed(first, start, direction, radius, 0, 0);
  int found = grid_find(box_between(start, start + direction * first.time), radius);
  for (int i = 0; i < found; i++) {
    const Body *body = found_body(i);
    double time = time_to_meet(body->position - start, direction, radius + body->radius, 0);
    if (time < first.time && body->id != ignored) first = (Meeting){time, grid.found[i]};
  }
  return first;
}

intptr_t cast_circle(double x, double y, double dx, double dy, double radius, double distance,
                     double ignored) {
  static double hit[BUNCE_HIT_STRIDE];
  Vec start = {x, y}, direction = {dx, dy};
  int status = status_if(is_point(start) && is_point(direction) && !is_zero(direction) &&
                         within(radius, 0, BUNCE_MAX_RADIUS) && distance >= 0 &&
                         isfinite(distance) && is_count(ignored + 1, BUNCE_MAX_CAPACITY));
  if (status) return status;
  direction /= extent(direction); // first, lest its square underflow
  direction /= length(direction);
  Meeting first = cast(start, direction, radius, distance, ignored);
  if (first.other == NOTHING) return 0;

  Vec centre = start + direction * first.time, normal;
  if (first.other >= 0) {
    normal = world.bodies[first.other].position - centre;
    normal /= length(normal);
  } else { // measured from just short of the hit, since a ray ends in the very surface
    normal = fixed_nearness(first.other, centre - direction * (radius > 0 ? 0 : 1e-7), 0).normal;
  }
  hit[BUNCE_HIT_OTHER] = public_id_of(first.other);
  hit[BUNCE_HIT_KIND] = kind_of(first.other);
  hit[BUNCE_HIT_DISTANCE] = first.time;
  for (int axis = X; axis <= Y; axis++) {
    hit[BUNCE_HIT_X + axis] = centre[axis] + normal[axis] * radius;
    hit[BUNCE_HIT_NX + axis] = normal[axis];
  }
  return (intptr_t)hit;
}
