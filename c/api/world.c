// The exports that set up the world and step it.
#include "api/carry.h"
#include "api/checks.h"
#include "api/writes.h"
#include "contact/edit.h"
#include "contact/watch.h"
#include "space/grid.h"
#include "space/tree.h"
#include "step.h"
#include "world/events.h"
#include "world/rows.h"

int abi_version(void) { return 1; }

// After a change to the whole world, every body must look again at where it stands.
static void disturb_all(void (*disturb)(Body *body)) {
  take_up_all_writes();
  for (Body *body = world.bodies; body < world.bodies + world.slots; body++) {
    if (body->flags & REMOVED) continue;
    disturb(body);
    rows_publish(body);
  }
}

static void bring_inside(Body *body) {
  body_unsettle(body);
  if (!box_holds(room_for(body->radius), body->position)) body_place(body, body->position);
}

static void put_up_walls(void) {
  for (int axis = X; axis <= Y; axis++) {
    bool near_open = is_open_side(FIRST_WALL - axis),
         far_open = is_open_side(FIRST_WALL - axis - 2);
    world.fence.low[axis] = near_open ? -BUNCE_MAX_LENGTH : 0;
    world.fence.high[axis] = far_open ? BUNCE_MAX_LENGTH : world.size[axis];
  }
  notices.looks_at_sleepers = true;
  disturb_all(bring_inside);
}

// Were only its lowest bodies brought inside, a pile would be flattened faster than it could rise.
static void lift_floor_to(double height) {
  Vec shift = {0, height - world.size[Y]};
  int bottom = name_of(BUNCE_KIND_WALL, BUNCE_BOTTOM);
  if (shift[Y] >= 0 || is_open_side(bottom)) return;
  tree_refresh();
  carry_riders(bottom, world.fence, shift);
}

int resize(double width, double height) {
  Vec size = {width, height};
  int status = status_if(is_size(size));
  if (status || is_zero(size - world.size)) return status;
  lift_floor_to(size[Y]);
  world.size = size;
  put_up_walls();
  return BUNCE_OK;
}

int clear(void) {
  if (!world.ready) return BUNCE_NO_WORLD;
  for (int id = world.ids.rows - 1; id >= 0; id--) {
    if (ids_has(&world.ids, id)) body_erase(body_with_id(id));
  }
  grid_sort(0);
  world.slice.longest = 0;
  return BUNCE_OK;
}

static void take_support_away(Body *body) {
  body_rouse(body);
  body->flags &= ~SUPPORTED;
}

int set_gravity(double gx, double gy) {
  Vec gravity = {gx, gy};
  int status = status_if(is_velocity(gravity));
  if (status || is_zero(gravity - world.gravity)) return status;
  bool same_side = dot(gravity, world.gravity) > 0;
  world.gravity = gravity;
  disturb_all(same_side ? body_rouse : take_support_away);
  return BUNCE_OK;
}

static int set_within(double *setting, double value, double most) {
  int status = status_if(within(value, 0, most));
  if (!status) *setting = value;
  return status;
}

int set_restitution(double restitution) { return set_within(&world.restitution, restitution, 1); }

static void rouse_if_loaded(Body *body) {
  if (body->flags & (PRESSED | FORCED)) body_rouse(body);
}

// What a resistance held may move once it is lowered.
static int set_resistance(double *setting, double value, double most) {
  double before = *setting;
  int status = set_within(setting, value, most);
  if (*setting < before) disturb_all(rouse_if_loaded);
  return status;
}

int set_drag(double drag) { return set_resistance(&world.drag, drag, BUNCE_MAX_DRAG); }

int set_stop_speed(double speed) {
  return set_resistance(&world.stop_speed, speed, BUNCE_MAX_SPEED);
}

int set_friction(double friction) {
  return set_resistance(&world.friction, friction, BUNCE_MAX_FRICTION);
}

int set_rolling(double rolling) { return set_resistance(&world.rolling, rolling, 1); }

int step(double dt) {
  int status = status_if(within(dt, 0, BUNCE_MAX_DT));
  if (status) return status;
  events.count = world.impacts = notices.count = 0;
  world.exact = true;
  take_up_all_writes();
  if (is_watched(ANYTHING)) watch_edits();
  if (dt > 0) advance(dt);
  return world.impacts;
}

int set_step_budget(double impacts) {
  int status = status_if(is_count(impacts, BUNCE_MAX_BUDGET) && impacts >= 1);
  if (!status) world.budget = impacts;
  return status;
}

#if IS_FULL
int set_walls(double left, double top, double right, double bottom) {
  int status =
      status_if(is_count(left, 1) && is_count(top, 1) && is_count(right, 1) && is_count(bottom, 1));
  unsigned open_sides = (left == 0) << BUNCE_LEFT | (top == 0) << BUNCE_TOP |
                        (right == 0) << BUNCE_RIGHT | (bottom == 0) << BUNCE_BOTTOM;
  if (status || open_sides == world.open_sides) return status;
  world.open_sides = open_sides;
  put_up_walls();
  return BUNCE_OK;
}

int set_watch(double kinds) {
  int status = status_if(is_count(kinds, ANYTHING));
  if (status || kinds == notices.watched) return status;
  if (!is_watched(BUNCE_WATCH_LEAVING)) clear_bits(notices.entered, world.ids.capacity);
  notices.watched = (unsigned)kinds;
  notices.looks_at_sleepers = true;
  if (!notices.watched) notices.encounter_count = notices.demand = 0;
  return BUNCE_OK;
}
#endif
