// One impact.
//
// With n the unit normal from a to b, only the velocities along n change. They close at
// (va - vb) . n and must part at e times that, so the closing speed falls by (1 + e) times itself.
// The two share the change in inverse proportion to their masses, which keeps momentum. For equal
// masses and e = 1, each takes the whole closing speed: they swap.
#include "body.h"
#include "drag.h"
#include "events.h"
#include "flight.h"
#include "material.h"
#include "obstacle.h"
#include "walk.h"

enum { STRIKES_TO_HEAT = 32 };

typedef struct {
  Body *a, *b; // b is NULL for a wall or an obstacle
  Vec normal;
  double share_a, share_b; // of a change in their relative velocity; the two add up to 1
  double now;
} Impact;

INLINE void push(Body *body, Vec change, double now) {
  if (RARELY(body->flags & STEERED)) traits_of(body)->true_velocity += change;
  bend_path(body, world.drag > 0 ? change / fade_at(now) : change, now);
}

// Takes `change` off the velocity of a relative to b.
INLINE void exchange(const Impact *impact, Vec change) {
  push(impact->a, change * -impact->share_a, impact->now);
  if (impact->b) push(impact->b, change * impact->share_b, impact->now);
}

static double rim_speed(const Body *body, double now) {
  return body ? traits_of(body)->spin * body->radius * fade_at(now) : 0;
}

static void add_rim_speed(Body *body, double change, double now) {
  if (!body) return;
  Traits *traits = traits_of(body);
  double before = traits->spin;
  body_set_spin(body, before + change / (body->radius * fade_at(now)));
  body->flags |= SPINNING; // even if it has stopped, landing must publish that
  traits->angle -= (traits->spin - before) * now; // like position, it counts from the slice's start
}

// A disk's rim gives way twice as easily as its centre (I = m r^2 / 2), so a tangential change c
// takes 3 c off the slip. Coulomb's law caps c at `most`.
static OUT_OF_LINE void rub(const Impact *impact, Vec closing, double most) {
  Vec tangent = quarter_turn(impact->normal);
  double slip =
      dot(closing, tangent) + rim_speed(impact->a, impact->now) + rim_speed(impact->b, impact->now);
  double change = clamp(slip / 3, -most, most);
  exchange(impact, tangent * change);
  add_rim_speed(impact->a, -2 * change * impact->share_a, impact->now);
  add_rim_speed(impact->b, -2 * change * impact->share_b, impact->now);
}

// A path is not quite the true velocity: it is a chord under gravity, and a mean from the solver.
// So the impulse may leave the paths still closing, or steered ones parting faster than `bounce`.
// That much is put right in the paths alone.
static OUT_OF_LINE void mend_paths(const Impact *impact, double bounce) {
  Body *a = impact->a, *b = impact->b;
  Vec closing = a->velocity - (b ? b->velocity : ORIGIN);
  double error = dot(closing, impact->normal), share_a = impact->share_a;
  if (error <= 1e-12 * extent(closing)) {
    bool a_steered = a->flags & STEERED, b_steered = b && b->flags & STEERED;
    error += bounce / fade_at(impact->now);
    if (error >= 0 || !(a_steered || b_steered)) return;
    if (a_steered != b_steered) share_a = a_steered;
  }
  world.exact = false;
  bend_path(a, impact->normal * (error * -share_a), impact->now);
  if (b) bend_path(b, impact->normal * (error * (1 - share_a)), impact->now);
}

// A resting body that is knocked away must feel gravity at once, or it would gain energy.
static OUT_OF_LINE void set_free(Body *body, double now) {
  if ((body->flags & (STEERED | PRESSED | WALKING)) != (STEERED | PRESSED)) return;
  body->flags &= ~STEERED;
  Vec error = traits_of(body)->true_velocity - true_velocity_at(body, now);
  bend_path(body, error / fade_at(now), now);
}

// Elastic, frictionless impacts of free bodies are never counted: however many there are, they are
// exact. Nor are those that hardly move a body, so that a large one can plough through a crowd. A
// hand is hot at once.
static void strike(Body *body, double share) {
  body->strikes += share >= 0.2;
  if (body->strikes < STRIKES_TO_HEAT && !(body->flags & HELD)) return;
  raise_flags(body, HOT);
  world.exact = false;
}

static OUT_OF_LINE void keep_to_top_speed(Body *body, double now) {
  if (!body) return;
  Vec velocity = true_velocity_at(body, now);
  if (is_velocity(velocity)) return;
  push(body, limit_length(velocity, BUNCE_MAX_SPEED) - velocity, now);
  world.exact = false;
}

// In a blow, a held body's whole area counts, so that a large one can plough through a crowd.
static OUT_OF_LINE double striking_inverse_mass(const Body *held, const Body *other) {
  return held_inverse_mass(held, other, square(held->radius / other->radius));
}

static double fixed_restitution(const Impact *impact, int other) {
  const Body *body = impact->a;
  bool wedged = other > FIRST_OBSTACLE && 2 * body->radius >= fabs(dot(world.size, impact->normal));
  if (wedged) world.exact = false;
  return wedged || body->flags & WALKING ? 0 : restitution_of(body);
}

// Whether gravity presses a body onto what it has hit, and the bounce is too small to follow.
static bool is_touchdown(const Impact *impact, double approach, double restitution) {
  if (dot(world.gravity, impact->normal) <= 0) return false;
  double bounce = restitution * approach;
  double path_approach = dot(impact->a->velocity, impact->normal) * fade_at(impact->now);
  return path_approach >= approach + bounce ||
         (restitution < 1 && bounce < resting_speed_for(impact->a->radius) / 2);
}

// The surface takes the impact and the body's weight for the rest of the slice, with the friction
// of both. From the next slice on, the body is the solver's.
static OUT_OF_LINE void touch_down(const Impact *impact) {
  Body *body = impact->a;
  Vec velocity = true_velocity_at(body, world.slice.span);
  double approach = greater(0, dot(velocity, impact->normal));
  steer(body, velocity - impact->normal * approach);
  rub(impact, velocity, friction_of(body) * approach);
  raise_flags(body, PRESSED | SUPPORTED);
  world.exact = false;
}

INLINE void record(const Impact *impact, int other, double impulse, double speed) {
  world.impacts++;
  if (events.count == events.capacity) return;
  double now = impact->now;
  double time = world.drag > 0 ? lesser(time_for(now, world.drag), world.slice.duration) : now;
  Vec point = position_at(impact->a, now) + impact->normal * impact->a->radius;
  float *event = events.rows[events.count++];
  event[BUNCE_EVENT_BODY] = (float)impact->a->id;
  event[BUNCE_EVENT_OTHER] = (float)public_id_of(other);
  event[BUNCE_EVENT_KIND] = (float)kind_of(other);
  event[BUNCE_EVENT_TIME] = (float)(world.slice.start + time);
  event[BUNCE_EVENT_X] = (float)point[X];
  event[BUNCE_EVENT_Y] = (float)point[Y];
  event[BUNCE_EVENT_NX] = (float)impact->normal[X];
  event[BUNCE_EVENT_NY] = (float)impact->normal[Y];
  event[BUNCE_EVENT_IMPULSE] = (float)impulse;
  event[BUNCE_EVENT_SPEED] = (float)speed;
}

void collide(Body *a, int other, double now) {
  Body *b = other >= 0 ? &world.bodies[other] : NULL;
  unsigned either = a->flags | (b ? b->flags : 0);
  Impact impact = {.a = a, .b = b, .share_a = 1, .now = now};
  Vec closing = true_velocity_at(a, now);
  double mass, approach, restitution; // the mass is the reduced one, 1 / (1 / ma + 1 / mb)

  if (b) {
    Vec offset = position_at(b, now) - position_at(a, now);
    double distance = length(offset);
    impact.normal = RARELY(distance == 0) ? any_direction(a->id) : offset / distance;
    double inverse_a = RARELY(a->flags & HELD) ? striking_inverse_mass(a, b) : a->inverse_mass;
    double inverse_b = RARELY(b->flags & HELD) ? striking_inverse_mass(b, a) : b->inverse_mass;
    Vec shares = (Vec){inverse_a, inverse_b} / (inverse_a + inverse_b);
    impact.share_a = shares[0];
    impact.share_b = shares[1];
    mass = 1 / (inverse_a + inverse_b);
    closing -= true_velocity_at(b, now);
    approach = greater(0, dot(closing, impact.normal));
    restitution = restitution_between(a, b);
  } else {
    impact.normal = fixed_nearness(other, position_at(a, now), a->radius).normal;
    mass = traits_of(a)->mass;
    approach = greater(0, dot(closing, impact.normal));
    restitution = fixed_restitution(&impact, other);
  }

  bool resting = RARELY(either & SOFT) && !b && approach < resting_speed_for(a->radius);
  // Elastic, a hand would hammer without end on whatever it pins, and a jam would ring.
  if (RARELY(either & SOFT) && (resting || either & (HELD | SQUEEZED | HOT) || !has_gravity())) {
    restitution = 0;
  }
  bool walk_ends = RARELY(either & WALKING) && walk_is_barred(impact.normal);
  bool a_blocked = walk_ends && walker_is_blocked(a, b, impact.normal, now);
  bool b_blocked = walk_ends && walker_is_blocked(b, a, -impact.normal, now);

  if (RARELY(either & STEERED) && b && restitution == 1 && !walk_ends) {
    set_free(a, now);
    set_free(b, now);
  }
  bool touchdown = !b && is_touchdown(&impact, approach, restitution);
  if (touchdown) restitution = 0;

  double change = (1 + restitution) * approach, friction = friction_between(a, b);
  if (approach > 1e-9 && !resting) record(&impact, other, mass * change, approach);
  if (RARELY(touchdown)) {
    touch_down(&impact);
  } else {
    exchange(&impact, impact.normal * change);
    if (friction > 0) rub(&impact, closing, friction * change);
  }
  if (RARELY(either & STEERED) || (!b && has_gravity())) {
    mend_paths(&impact, restitution * approach);
  }
  if (RARELY(walk_ends)) {
    end_walk(a, a_blocked, now);
    end_walk(b, b_blocked, now);
  }

  Vec fastest = vec_max(vec_abs(a->velocity), vec_abs(b ? b->velocity : ORIGIN));
  if (RARELY(any(fastest > BUNCE_MAX_SPEED / 2))) {
    keep_to_top_speed(a, now);
    keep_to_top_speed(b, now);
  }
  if (restitution < 1 || friction > 0 || either & SOFT) {
    strike(a, impact.share_a);
    if (b) strike(b, impact.share_b);
  }
}
