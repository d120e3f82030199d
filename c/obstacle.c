// Adding, moving and removing obstacles, and what that does to the bodies around them.
#include "obstacle.h"

#include "body.h"
#include "grid.h"
#include "material.h"
#include "rows.h"

Obstacles obstacles;

// Lists in world.scratch the bodies that touch a shape, and returns how many.
static int list_touching(const Shape *shape) {
  grid_refresh();
  int count = 0, found = grid_find(shape_bounds(shape), touch_margin(BUNCE_MAX_RADIUS));
  for (int i = 0; i < found; i++) {
    const Body *body = found_body(i);
    if (shape_nearness(shape, body->position, body->radius).gap < touch_margin(body->radius)) {
      world.scratch[count++] = grid.found[i];
    }
  }
  return count;
}

// Where a shape comes or goes, bodies may have to ease out, or to fall.
static void disturb(const Shape *shape) {
  obstacles.tree_is_stale = true;
  for (int i = list_touching(shape) - 1; i >= 0; i--) {
    Body *body = &world.bodies[world.scratch[i]];
    body_disturb(body);
    raise_flags(body, CROWDED);
  }
}

static int add_shape(bool valid, Shape shape) {
  int status = status_if(valid);
  int id = status ? status : ids_take(&obstacles.ids);
  if (id < 0) return id;
  obstacles.shapes[id] = shape;
  disturb(&shape);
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
  int found = ids_find(&obstacles.ids, id);
  if (found < 0) return found;
  disturb(&obstacles.shapes[found]);
  ids_release(&obstacles.ids, found);
  return BUNCE_OK;
}

// Whether a body rests on what lies toward `normal`, and is free to ride with this obstacle. When a
// page scrolls, all of its obstacles move in turn, and a body on two of them must move only once.
static bool can_ride(const Body *body, Vec normal, int obstacle) {
  if ((body->flags & (SUPPORTED | HELD | GROUPED)) != SUPPORTED) return false;
  if (body->flags & CARRIED && traits_of(body)->carrier != obstacle) return false;
  return dot(normal, world.gravity) > 0.1 * length(normal) * length(world.gravity);
}

static int add_rider(Body *body, int count) {
  body->flags |= GROUPED;
  world.scratch[count] = slot_of(body);
  return count + 1;
}

// Lists the bodies that rest on an obstacle, those that rest on them, and so on up.
static int list_riders(int obstacle) {
  const Shape *shape = &obstacles.shapes[obstacle];
  int count = 0;
  for (int i = 0, touching = list_touching(shape); i < touching; i++) {
    Body *body = &world.bodies[world.scratch[i]];
    Nearness near = shape_nearness(shape, body->position, body->radius);
    bool covered = near.gap < -touch_margin(body->radius);
    if (!covered && can_ride(body, near.normal, obstacle)) count = add_rider(body, count);
  }
  for (int next = 0; next < count; next++) {
    const Body *below = &world.bodies[world.scratch[next]];
    int found = grid_find_near(below->position, below->radius + touch_margin(below->radius));
    for (int i = 0; i < found; i++) {
      Body *body = found_body(i);
      if (can_ride(body, below->position - body->position, obstacle))
        count = add_rider(body, count);
    }
  }
  return count;
}

int move_obstacle(double id, double dx, double dy) {
  int found = ids_find(&obstacles.ids, id);
  if (found < 0) return found;
  Shape *shape = &obstacles.shapes[found];
  Vec shift = {dx, dy};
  // The centre of the largest box lies half as far out again as its corner may.
  if (!is_point(shift) || !is_point((shape->centre + shift) / 1.5)) return BUNCE_BAD_VALUE;
  if (is_zero(shift)) return BUNCE_OK;

  disturb(shape);
  for (int i = list_riders(found) - 1; i >= 0; i--) {
    Body *body = &world.bodies[world.scratch[i]];
    body->flags = (body->flags & ~GROUPED) | CARRIED;
    traits_of(body)->carrier = found;
    body_place(body, body->position + shift);
    rows_take_up(body);
    rows_publish(body);
  }
  shape->centre += shift;
  disturb(shape);
  return BUNCE_OK;
}
