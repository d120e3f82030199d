// The exports that ask what is where. They change nothing.
#include "api/checks.h"
#include "base/sort.h"
#include "contact/watch.h"
#include "space/grid.h"
#include "space/query.h"
#include "space/tree.h"

static int status_of_reach(Vec point, double reach) {
  return status_if(is_point(point) && within(reach, 0, BUNCE_MAX_LENGTH));
}

int body_at(double x, double y) {
  int status = status_of_reach((Vec){x, y}, 0);
  return status ? status : nearest_body((Vec){x, y}, 0, TO_CENTRE);
}

int body_near(double x, double y, double reach) {
  int status = status_of_reach((Vec){x, y}, reach);
  return status ? status : nearest_body((Vec){x, y}, reach, TO_EDGE);
}

int obstacle_near(double x, double y, double reach) {
  int status = status_of_reach((Vec){x, y}, reach);
  return status ? status : nearest_obstacle((Vec){x, y}, reach, NULL);
}

int query_rect(double left, double top, double width, double height) {
  Vec corner = {left, top}, size = {width, height};
  int status = status_if(is_point(corner) && is_point(size) && !any(size < ORIGIN));
  if (status) return status;
  int count = grid_find((Box){corner, corner + size}, 0);
  for (int i = 0; i < count; i++) grid.found[i] = (int32_t)found_body(i)->id;
  sort_integers(grid.found, count);
  return count;
}

#if IS_FULL
int solid_near(double x, double y, double reach, double category, double mask) {
  int status = status_of_reach((Vec){x, y}, reach);
  if (status || !is_filter(category, mask)) return status ? status : BUNCE_BAD_VALUE;
  Filter filter = filter_from(category, mask);
  return nearest_obstacle((Vec){x, y}, reach, &filter);
}

int query_touching(double id, double kind) {
  int found = find_id(&world.ids, id);
  if (found < 0) return found;
  if (!is_count(kind, BUNCE_KIND_OBSTACLE)) return BUNCE_BAD_VALUE;
  tree_refresh();
  return find_touching(body_with_id(found), (BunceKind)kind);
}

intptr_t cast_circle(double x, double y, double dx, double dy, double radius, double distance,
                     double ignored) {
  return cast_filtered(x, y, dx, dy, radius, distance, ignored, USUAL_FILTER.category,
                       USUAL_FILTER.mask);
}

#endif

intptr_t cast_filtered(double x, double y, double dx, double dy, double radius, double distance,
                       double ignored, double category, double mask) {
  static double row[BUNCE_HIT_STRIDE];
  Vec start = {x, y}, direction = {dx, dy};
  int status =
      status_if(is_point(start) && is_point(direction) && !is_zero(direction) &&
                within(radius, 0, BUNCE_MAX_RADIUS) && distance >= 0 && isfinite(distance) &&
                is_count(ignored + 1, BUNCE_MAX_CAPACITY) && is_filter(category, mask));
  if (status) return status;
  direction /= extent(direction); // first, lest its square underflow
  Body probe = {.position = start, .velocity = direction / length(direction), .radius = radius};
  Hit hit = cast(&probe, filter_from(category, mask), distance, (int)ignored);
  if (hit.other == NOTHING) return 0;

  row[BUNCE_HIT_OTHER] = public_id_of(hit.other);
  row[BUNCE_HIT_KIND] = kind_of(hit.other);
  row[BUNCE_HIT_DISTANCE] = hit.distance;
  for (int axis = X; axis <= Y; axis++) {
    row[BUNCE_HIT_X + axis] = hit.point[axis];
    row[BUNCE_HIT_NX + axis] = hit.normal[axis];
  }
  return (intptr_t)row;
}
