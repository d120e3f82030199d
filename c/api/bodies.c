// The exports that add, change and remove a body.
#include "api/checks.h"
#include "api/writes.h"
#include "contact/edit.h"
#include "contact/forces.h"
#include "contact/pairs.h"
#include "space/ghosts.h"
#include "space/grid.h"
#include "world/rows.h"

#define WORLDS_OWN (-1.0) // as a body's restitution or friction

static bool is_radius(double radius) { return within(radius, BUNCE_MIN_RADIUS, BUNCE_MAX_RADIUS); }
static bool is_mass(double mass) { return within(mass, BUNCE_MIN_MASS, BUNCE_MAX_MASS); }

// An id's old slot is used again if no sort has cleared it away, so slots never outnumber ids.
static Body *slot_for(int id) {
  Body *body = body_with_id(id);
  if (world.slot_of[id] < world.slots && body->id == id) return body;
  world.slot_of[id] = world.slots++;
  body = body_with_id(id);
  *body = (Body){.id = id, .tier = UNLISTED};
  return body;
}

int add_body(double x, double y, double radius, double mass) {
  int status = status_if(is_point((Vec){x, y}) && is_radius(radius) && is_mass(mass));
  int id = status ? status : ids_take(&world.ids);
  if (id < 0) return id;

  Body *body = slot_for(id);
  body->flags &= AWAKE;
  if (!body->flags) world.sleeper_count++; // it starts asleep, and placing it wakes it
  body->velocity = ORIGIN;
  body->radius = radius;
  body->inverse_mass = 1 / mass;
  world.traits[id] = (Traits){.mass = mass, .restitution = WORLDS_OWN, .friction = WORLDS_OWN};
  pairs_start(body);
  rows.shared[id] = (Row){.columns = {0}};
  body_place(body, (Vec){x, y});
  rows_publish(body);
  return id;
}

// Every call below takes up the body's row, changes the body and publishes it. Programs set a
// body's motion, size or pull in every frame, and one that it already has must not wake it.
static Body *edited;

static int begin_edit(double id, bool valid) {
  int found = find_id(&world.ids, id);
  if (found < 0) return found;
  if (!valid) return BUNCE_BAD_VALUE;
  edited = body_with_id(found);
  take_up_writes(edited);
  return BUNCE_OK;
}

static int begin_waking_edit(double id, bool valid) {
  int status = begin_edit(id, valid);
  if (!status) body_rouse(edited);
  return status;
}

static int end_edit(void) {
  rows_publish(edited);
  return BUNCE_OK;
}

int remove_body(double id) {
  int status = begin_edit(id, true);
  if (status) return status;
  body_lift_out(edited);
  body_erase(edited);
  return BUNCE_OK;
}

int throw_body(double id, double vx, double vy) {
  Vec velocity = {vx, vy};
  int status = begin_edit(id, is_velocity(velocity));
  if (status) return status;
  if (is_zero(velocity - edited->velocity) && !(edited->flags & (HELD | WALKING))) return BUNCE_OK;
  body_set_velocity(edited, velocity);
  if (edited->flags & HELD) body_let_go(edited);
  return end_edit();
}

int move_body(double id, double x, double y) {
  Vec position = {x, y};
  int status = begin_edit(id, is_point(position));
  if (status || is_zero(position - edited->position)) return status;
  body_place(edited, position);
  return end_edit();
}

int set_radius(double id, double radius) {
  int status = begin_edit(id, is_radius(radius));
  if (status || radius == edited->radius) return status;
  edited->radius = radius;
  body_place(edited, edited->position);
  return end_edit();
}

int set_mass(double id, double mass) {
  int status = begin_edit(id, is_mass(mass));
  if (status || mass == traits_of(edited)->mass) return status;
  body_rouse(edited);
  traits_of(edited)->mass = mass;
  edited->inverse_mass = 1 / mass;
  return end_edit();
}

int set_spin(double id, double spin) {
  int status = begin_edit(id, fabs(spin) <= BUNCE_MAX_SPEED);
  if (status || spin == traits_of(edited)->spin) return status;
  body_rouse(edited);
  body_set_spin(edited, spin);
  return end_edit();
}

int set_angle(double id, double angle) {
  int status = begin_edit(id, fabs(angle) <= BUNCE_MAX_LENGTH);
  if (status) return status;
  body_set_angle(edited, angle);
  return end_edit();
}

// A NaN leaves that value as it is.
static int edit_material(double id, bool valid, double restitution, double friction) {
  int status = begin_waking_edit(id, valid);
  if (status) return status;
  Traits *traits = traits_of(edited);
  if (!isnan(restitution)) traits->restitution = restitution;
  if (!isnan(friction)) traits->friction = friction;
  edited->flags &= ~OWN_MATERIAL;
  if (traits->restitution >= 0 || traits->friction >= 0) edited->flags |= OWN_MATERIAL;
  return end_edit();
}

#if IS_FULL
int set_body_material(double id, double restitution, double friction) {
  bool valid = is_restitution(restitution) && is_friction(friction);
  return edit_material(id, valid, restitution, friction);
}
#endif

int set_body_restitution(double id, double restitution) {
  return edit_material(id, is_restitution(restitution), restitution, NAN);
}

int set_body_friction(double id, double friction) {
  return edit_material(id, is_friction(friction), NAN, friction);
}

int reset_body_material(double id) { return edit_material(id, true, WORLDS_OWN, WORLDS_OWN); }

// Held or walking, a body makes for a goal and does not spin.
static void send_to(Vec goal, unsigned how) {
  traits_of(edited)->goal = goal;
  body_set_spin(edited, 0);
  edited->flags &= ~WALKING;
  raise_flags(edited, how);
}

int grab_body(double id, double x, double y) {
  Vec goal = {x, y};
  int status = begin_edit(id, is_point(goal));
  if (status) return status;
  if (edited->flags & HELD && is_zero(goal - traits_of(edited)->goal)) return BUNCE_OK;
  body_rouse(edited);
  send_to(goal, HELD);
  return end_edit();
}

int release_body(double id) {
  int status = begin_edit(id, true);
  if (status || !(edited->flags & HELD)) return status;
  return throw_body(id, edited->velocity[X], edited->velocity[Y]);
}

int walk_body(double id, double x, double y, double speed) {
  int status = begin_waking_edit(id, is_point((Vec){x, y}) && within(speed, 0, BUNCE_MAX_SPEED));
  if (status || edited->flags & HELD) return status;
  send_to((Vec){x, y}, WALKING);
  traits_of(edited)->walk_speed = (float)speed;
  return end_edit();
}

// ---- Extras
#if IS_FULL

static int begin_extras_edit(double id, bool valid) {
  bool fits = find_id(&world.ids, id) < world.extras_capacity;
  int status = valid && !fits ? BUNCE_FULL : begin_edit(id, valid);
  if (!status && !(edited->flags & (FILTERED | FORCED)))
    *extras_of(edited) = (Extras){.filter = USUAL_FILTER};
  return status;
}

int set_body_filter(double id, double category, double mask) {
  int status = begin_extras_edit(id, is_filter(category, mask));
  if (status) return status;
  Filter *filter = &extras_of(edited)->filter;
  if (category == filter->category && mask == filter->mask) return BUNCE_OK;
  body_lift_out(edited);
  *filter = filter_from(category, mask);
  edited->flags &= ~FILTERED;
  if (category != USUAL_FILTER.category || mask != USUAL_FILTER.mask) edited->flags |= FILTERED;
  admit_ghosts(*filter);
  body_place(edited, edited->position); // which files it in its layer
  return end_edit();
}

// Setting what it already has, as a program may in every frame, lets a body sleep.
static int end_force_edit(bool changed) {
  if (!changed) return BUNCE_OK;
  body_rouse(edited);
  edited->flags &= ~(FORCED | SUPPORTED);
  if (extras_of(edited)->has_gravity || extras_of(edited)->stiffness > 0)
    raise_flags(edited, FORCED);
  measure_pull(edited);
  return end_edit();
}

static int edit_gravity(double id, Vec gravity, bool own) {
  int status = begin_extras_edit(id, is_velocity(gravity));
  if (status) return status;
  Extras *extras = extras_of(edited);
  bool changed = own != extras->has_gravity || any(gravity != extras->gravity);
  extras->has_gravity = own;
  extras->gravity = gravity;
  return end_force_edit(changed);
}

int set_body_gravity(double id, double gx, double gy) {
  return edit_gravity(id, (Vec){gx, gy}, true);
}

int reset_body_gravity(double id) { return edit_gravity(id, ORIGIN, false); }

int attract_body(double id, double x, double y, double stiffness) {
  Vec point = {x, y};
  int status = begin_extras_edit(id, is_point(point) && within(stiffness, 0, BUNCE_MAX_STIFFNESS));
  if (status) return status;
  Extras *extras = extras_of(edited);
  bool changed =
      stiffness != extras->stiffness || (stiffness > 0 && any(point != extras->attractor));
  extras->attractor = point;
  extras->stiffness = stiffness;
  return end_force_edit(changed);
}
#endif
