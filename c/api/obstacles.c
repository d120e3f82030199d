// The exports that add, move and remove an obstacle.
#include "api/checks.h"
#include "api/writes.h"
#include "contact/edit.h"
#include "contact/riders.h"
#include "contact/roster.h"
#include "world/rows.h"

static int add_shape(bool valid, Shape shape) {
  int status = status_if(valid);
  int id = status ? status : ids_take(&obstacles.ids);
  if (id < 0) return id;
  obstacles.shapes[id] = shape;
  unsettle_around(&shape);
  return id;
}

int add_capsule(double x1, double y1, double x2, double y2, double radius) {
  Vec from = {x1, y1}, to = {x2, y2};
  double span = length(to - from);
  Vec axis = span > 1e-100 ? (to - from) / span : (Vec){1, 0};
  bool valid = is_point(from) && is_point(to) && within(radius, 0, BUNCE_MAX_RADIUS);
  return add_shape(valid, (Shape){(from + to) / 2, axis, {span / 2, 0}, radius});
}

int add_box(double left, double top, double width, double height, double corner_radius) {
  Vec corner = {left, top}, half = (Vec){width, height} / 2;
  bool valid = is_point(corner) && is_point(half * 2) && !any(half < ORIGIN) &&
               within(corner_radius, 0, BUNCE_MAX_LENGTH);
  double radius = lesser(corner_radius, lesser(half[X], half[Y]));
  return add_shape(valid, (Shape){corner + half, {1, 0}, half - radius, radius});
}

int remove_obstacle(double id) {
  int found = find_id(&obstacles.ids, id);
  if (found < 0) return found;
  unsettle_around(&obstacles.shapes[found]);
  ids_release(&obstacles.ids, found);
  return BUNCE_OK;
}

int move_obstacle(double id, double dx, double dy) {
  int found = find_id(&obstacles.ids, id);
  if (found < 0) return found;
  Shape *shape = &obstacles.shapes[found];
  Vec shift = {dx, dy};
  // The centre of the largest box lies half as far out again as its corner may.
  if (!is_point(shift) || !is_point((shape->centre + shift) / 1.5)) return BUNCE_BAD_VALUE;
  if (is_zero(shift)) return BUNCE_OK;

  unsettle_around(shape);
  list_riders(found);
  for (int i = 0; i < roster.count; i++) {
    Body *rider = roster_body(i);
    body_carry(rider, found, shift);
    take_up_writes(rider);
    rows_publish(rider);
  }
  shape->centre += shift;
  unsettle_around(shape);
  return BUNCE_OK;
}
