// The world's life and settings.
#include "world.h"

#include "arena.h"
#include "body.h"
#include "ease.h"
#include "events.h"
#include "grid.h"
#include "obstacle.h"
#include "rows.h"
#include "solver.h"

World world;

enum { USUAL_OBSTACLES = 64 };

// At 30 Hz, a gas has two impacts for every five bodies; a few bodies can have many more.
static int usual_events(int capacity) { return 256 + capacity / 2; }

bool is_count(double value, double most) { return within(value, 0, most) && value == floor(value); }

bool is_point(Vec point) {
  return fabs(point[X]) <= BUNCE_MAX_LENGTH && fabs(point[Y]) <= BUNCE_MAX_LENGTH;
}

bool is_velocity(Vec velocity) { return length(velocity) <= BUNCE_MAX_SPEED; }

static bool is_size(Vec size) { return is_point(size) && size[X] > 0 && size[Y] > 0; }

int status_if(bool valid) {
  if (!world.ready) return BUNCE_NO_WORLD;
  return valid ? BUNCE_OK : BUNCE_BAD_VALUE;
}

int abi_version(void) { return 1; }

int init(double width, double height, double capacity) {
  Vec size = {width, height};
  if (!is_size(size) || !is_count(capacity, BUNCE_MAX_CAPACITY)) return BUNCE_BAD_VALUE;
  Room room = {(int)capacity, USUAL_OBSTACLES, usual_events((int)capacity)};
  if (!arena_obtain(room)) return BUNCE_NO_MEMORY;

  world = (World){.ready = true, .size = size, .restitution = 1, .exact = true};
  obstacles = (Obstacles){0};
  events.count = 0;
  solver.strained_time = 0;
  arena_lay_out(room, false);
  ease_afresh();
  return set_gravity(0, 0);
}

static int make_room(Room wanted) {
  Room room = {world.ids.capacity, obstacles.ids.capacity, events.capacity};
  if (wanted.bodies <= room.bodies && wanted.obstacles <= room.obstacles &&
      wanted.events <= room.events) {
    return BUNCE_OK;
  }
  if (wanted.bodies > room.bodies) room.bodies = wanted.bodies;
  if (wanted.obstacles > room.obstacles) room.obstacles = wanted.obstacles;
  if (wanted.events > room.events) room.events = wanted.events;
  if (!arena_obtain(room)) return BUNCE_NO_MEMORY;
  arena_lay_out(room, true);
  return BUNCE_OK;
}

int reserve(double capacity) {
  int status = status_if(is_count(capacity, BUNCE_MAX_CAPACITY));
  if (status) return status;
  return make_room((Room){.bodies = (int)capacity, .events = usual_events((int)capacity)});
}

int reserve_obstacles(double count) {
  int status = status_if(is_count(count, BUNCE_MAX_CAPACITY));
  return status ? status : make_room((Room){.obstacles = (int)count});
}

int reserve_events(double count) {
  int status = status_if(is_count(count, BUNCE_MAX_EVENTS));
  return status ? status : make_room((Room){.events = (int)count});
}

// After a change to the whole world, every body must look again at where it stands.
static void unsettle_all(void) {
  rows_take_up_all();
  for (Body *body = world.bodies; body < world.bodies + world.slots; body++) {
    if (body->flags & REMOVED) continue;
    body_disturb(body);
    if (!box_holds(room_for(body->radius), body->position)) body_place(body, body->position);
    rows_publish(body);
  }
}

int resize(double width, double height) {
  Vec size = {width, height};
  int status = status_if(is_size(size));
  if (status || is_zero(size - world.size)) return status;
  world.size = size;
  unsettle_all();
  return BUNCE_OK;
}

int clear(void) {
  if (!world.ready) return BUNCE_NO_WORLD;
  for (int id = world.ids.rows - 1; id >= 0; id--) {
    if (ids_has(&world.ids, id)) body_erase(body_with_id(id));
  }
  grid_sort();
  return BUNCE_OK;
}

int set_gravity(double gx, double gy) {
  Vec gravity = {gx, gy};
  int status = status_if(is_velocity(gravity));
  if (status) return status;
  // A resting body gains g / 60 in a slice, which must count as slow.
  world.resting_speed = greater(30, length(gravity) / 30);
  if (is_zero(gravity - world.gravity)) return BUNCE_OK;
  world.gravity = gravity;
  for (int id = 0; id < world.ids.rows; id++) solver.memories[id].count = 0;
  unsettle_all();
  return BUNCE_OK;
}

static int set_within(double *setting, double value, double most) {
  int status = status_if(within(value, 0, most));
  if (!status) *setting = value;
  return status;
}

int set_restitution(double restitution) { return set_within(&world.restitution, restitution, 1); }

int set_drag(double drag) { return set_within(&world.drag, drag, BUNCE_MAX_DRAG); }

int set_friction(double friction) {
  double before = world.friction;
  int status = set_within(&world.friction, friction, BUNCE_MAX_FRICTION);
  if (world.friction < before && has_gravity()) unsettle_all(); // what friction held may now slide
  return status;
}
