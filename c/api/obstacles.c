// The exports that add, change and remove an obstacle.
#include "api/carry.h"
#include "api/checks.h"
#include "base/angle.h"
#include "contact/edit.h"
#include "contact/movers.h"
#include "space/tree.h"
#include "world/notices.h"

#define BODYS_OWN (-1.0) // as an obstacle's restitution or friction

// Each of these returns whether its measures are valid.

static bool make_capsule(Shape *shape, Vec from, Vec to, double radius) {
  double span = length(to - from);
  Vec axis = span > 1e-100 ? (to - from) / span : (Vec){1, 0};
  *shape = (Shape){(from + to) / 2, axis, .half = {span / 2, 0}, .radius = radius};
  return within(radius, 0, BUNCE_MAX_RADIUS);
}

static bool make_box(Shape *shape, Vec corner, Vec size, double corner_radius) {
  Vec half = size / 2;
  double radius = lesser(corner_radius, lesser(half[X], half[Y]));
  *shape = (Shape){corner + half, {1, 0}, .half = half - radius, .radius = radius};
  return !any(half < ORIGIN) && within(corner_radius, 0, BUNCE_MAX_LENGTH);
}

static bool make_ring(Shape *shape, Vec centre, double from, double to, double radius) {
  double turn = to - from;
  double half = fabs(turn) >= FULL_TURN ? PI : (turn < 0 ? turn + FULL_TURN : turn) / 2;
  *shape = (Shape){centre, direction_at(from + half), .tip = direction_at(half) * radius,
                   .ring = radius};
  return turn != 0 && within(radius, BUNCE_MIN_RADIUS, BUNCE_MAX_RADIUS);
}

static bool make_shape(Shape *shape, double type, Vec first, Vec second, double radius) {
  if (!is_point(first) || !is_point(second)) return false;
  if (type == BUNCE_CAPSULE) return make_capsule(shape, first, second, radius);
  if (type == BUNCE_BOX) return make_box(shape, first, second, radius);
  return IS_FULL && type == BUNCE_RING && make_ring(shape, first, second[0], second[1], radius);
}

int add_obstacle(double shape, double a, double b, double c, double d, double radius,
                 double category, double mask, double sensor) {
  Shape made;
  int status = status_if(make_shape(&made, shape, (Vec){a, b}, (Vec){c, d}, radius) &&
                         is_filter(category, mask) && is_count(sensor, 1));
  int id = status ? status : ids_take(&obstacles.ids);
  if (id < 0) return id;
  Obstacle *obstacle = &obstacles.all[id];
  *obstacle =
      (Obstacle){.shape = made,
                 .filter = filter_from(category, mask),
                 .is_sensor = sensor > 0,
                 .is_mover = obstacle->is_mover, // the last with this id may still be listed
                 .restitution = BODYS_OWN,
                 .friction = BODYS_OWN,
                 .pivot = made.centre};
  tree_add(id);
  disturb_around(obstacle);
  return id;
}

#if IS_FULL
static int add_solid(BunceShape shape, double a, double b, double c, double d, double radius) {
  return add_obstacle(shape, a, b, c, d, radius, USUAL_FILTER.category, USUAL_FILTER.mask, 0);
}

int add_capsule(double x1, double y1, double x2, double y2, double radius) {
  return add_solid(BUNCE_CAPSULE, x1, y1, x2, y2, radius);
}

int add_box(double left, double top, double width, double height, double corner_radius) {
  return add_solid(BUNCE_BOX, left, top, width, height, corner_radius);
}

int add_ring(double x, double y, double from, double to, double radius) {
  return add_solid(BUNCE_RING, x, y, from, to, radius);
}

#endif

static Obstacle *edited;

static int begin_edit(double id, bool valid) {
  int found = find_id(&obstacles.ids, id);
  if (found < 0) return found;
  edited = &obstacles.all[found];
  return valid ? BUNCE_OK : BUNCE_BAD_VALUE;
}

int remove_obstacle(double id) {
  int status = begin_edit(id, true);
  if (status) return status;
  disturb_around(edited);
  edited->velocity = edited->sweep = ORIGIN;
  edited->spin = 0;
  tree_remove(edited);
  note_removal(notices.removed_obstacles, (int)id);
  ids_release(&obstacles.ids, (int)id);
  return BUNCE_OK;
}

static int end_jump(void) {
  tree_refit(edited);
  disturb_around(edited);
  return BUNCE_OK;
}

int move_obstacle(double id, double dx, double dy) {
  Vec shift = {dx, dy};
  int status = begin_edit(id, is_point(shift));
  if (status || is_zero(shift)) return status;
  // The centre of the largest box lies half as far out again as its corner may.
  if (!is_point((edited->shape.centre + shift) / 1.5)) return BUNCE_BAD_VALUE;

  disturb_around(edited);
  carry_riders(name_of(BUNCE_KIND_OBSTACLE, (int)id), shape_bounds(&edited->shape), shift);
  edited->shape.centre += shift;
  edited->pivot += shift;
  return end_jump();
}

#if IS_FULL
int set_obstacle_angle(double id, double angle) {
  int status = begin_edit(id, fabs(angle) <= BUNCE_MAX_LENGTH);
  if (status || wrapped(angle) == edited->angle) return status;
  disturb_around(edited);
  edited->shape = shape_turned(edited, wrapped(angle) - edited->angle);
  edited->angle = wrapped(angle);
  return end_jump();
}

int set_obstacle_filter(double id, double category, double mask, double sensor) {
  int status = begin_edit(id, is_filter(category, mask) && is_count(sensor, 1));
  if (status) return status;
  disturb_around(edited);
  edited->filter = filter_from(category, mask);
  edited->is_sensor = sensor > 0;
  disturb_around(edited);
  return BUNCE_OK;
}

int set_obstacle_material(double id, double restitution, double friction) {
  int status = begin_edit(id, (restitution == BODYS_OWN || is_restitution(restitution)) &&
                                  (friction == BODYS_OWN || is_friction(friction)));
  if (status) return status;
  if (friction != edited->friction) disturb_around(edited); // what it held may slide
  edited->restitution = restitution;
  edited->friction = friction;
  return BUNCE_OK;
}

int set_obstacle_motion(double id, double vx, double vy, double spin) {
  int status = begin_edit(id, is_velocity((Vec){vx, vy}) && fabs(spin) <= BUNCE_MAX_SPEED);
  if (status) return status;
  edited->velocity = (Vec){vx, vy};
  edited->spin = spin;
  enlist_mover(edited);
  return BUNCE_OK;
}

int set_obstacle_pivot(double id, double x, double y) {
  int status = begin_edit(id, is_point((Vec){x, y}));
  if (!status) edited->pivot = (Vec){x, y};
  return status;
}

int sweep_obstacle(double id, double dx, double dy) {
  int status = begin_edit(id, is_point((Vec){dx, dy}));
  if (status) return status;
  Vec sweep = edited->sweep + (Vec){dx, dy};
  if (!is_point(edited->pivot + sweep)) return BUNCE_BAD_VALUE;
  edited->sweep = sweep;
  enlist_mover(edited);
  return BUNCE_OK;
}
#endif
