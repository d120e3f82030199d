// One impact.
//
// With n the unit normal from a to b, only the velocities along n change. They close at
// (va - vb) . n and must part at e times that, so the closing speed falls by (1 + e) times itself.
// The two share the change in inverse proportion to their masses, which keeps momentum. For equal
// masses and e = 1, each takes the whole closing speed: they swap.
#include "contact/hand.h"
#include "contact/walk.h"
#include "flight/flight.h"
#include "flight/press.h"
#include "flight/tally.h"
#include "space/boundary.h"
#include "world/events.h"
#include "world/material.h"
#include "world/notices.h"

// In a blow, a held body's whole area counts, so that a large one can plough through a crowd. The
// hand takes the recoil of a speck.
static OUT_OF_LINE double striking_inverse_mass(const Body *body, const Body *other) {
  double inverse = inverse_mass_for(body, other, square(body->radius / other->radius));
  return body->flags & HELD && inverse < UNFELT * other->inverse_mass ? 0 : inverse;
}

// To keep the energy right, a supported body counts as rising early in the slice (see path.h). But
// in a pile it is lifted again for nothing, and what bounces off that rise gains as much as drag
// takes. So under drag, where things must come to rest, the rise does not count.
static OUT_OF_LINE double rise_toward(const Body *body, Vec normal, double now) {
  if (!(body->flags & SUPPORTED) || world.drag == 0) return 0;
  return greater(0, dot(true_velocity_at(body, now) - body->velocity, normal));
}

INLINE Impact impact_between(Body *a, Body *b, double now) {
  Vec offset = position_at(b, now) - position_at(a, now);
  double distance = length(offset);
  double inverse_a = a->inverse_mass, inverse_b = b->inverse_mass;
  if (RARELY((a->flags | b->flags) & HELD)) {
    inverse_a = striking_inverse_mass(a, b);
    inverse_b = striking_inverse_mass(b, a);
  }
  Vec shares = (Vec){inverse_a, inverse_b} / (inverse_a + inverse_b);
  Vec normal = RARELY(distance == 0) ? any_direction(a->id) : offset / distance;
  Vec velocity_a = free_velocity_at(a, world.gravity, now),
      velocity_b = free_velocity_at(b, world.gravity, now);
  if (RARELY((a->flags | b->flags) & (STEERED | FORCED))) {
    velocity_a = true_velocity_at(a, now) - normal * rise_toward(a, normal, now);
    velocity_b = true_velocity_at(b, now) + normal * rise_toward(b, -normal, now);
  }
  return (Impact){a,
                  b,
                  0,
                  normal,
                  velocity_a,
                  velocity_b,
                  .approach = greater(0, dot(velocity_a - velocity_b, normal)),
                  .restitution = restitution_between(a, b),
                  .mass = 1 / (inverse_a + inverse_b),
                  .share_a = shares[0],
                  .share_b = shares[1],
                  .now = now,
                  .flags = a->flags | b->flags};
}

// A walker does not bounce off the ground or a wall.
static Impact impact_on(Body *a, int boundary, double now) {
  Surface surface =
      boundary_surface(boundary, position_at(a, now), a->radius, now * world.slice.stretch);
  Vec normal = surface.near.normal, velocity = true_velocity_at(a, now);
  return (Impact){a,
                  NULL,
                  boundary,
                  normal,
                  velocity,
                  surface.velocity,
                  .approach = greater(0, dot(velocity - surface.velocity, normal)),
                  .restitution = a->flags & WALKING ? 0 : boundary_restitution(boundary, a),
                  .mass = traits_of(a)->mass,
                  .share_a = 1,
                  .share_b = 0,
                  .now = now,
                  .flags = a->flags};
}

// ---- Impulses

HOT void push(Body *body, Vec change, double now) {
  if (RARELY(body->flags & STEERED)) traits_of(body)->final_velocity += change;
  bend_path(body, world.drag > 0 ? change / fade_at(now) : change, now);
}

// Takes `change` off the velocity of a relative to b.
HOT void exchange(const Impact *impact, Vec change) {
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
static OUT_OF_LINE void rub(const Impact *impact, double most) {
  const Body *a = impact->a, *b = impact->b;
  double now = impact->now;
  Vec tangent = quarter_turn(impact->normal);
  Vec closing = true_velocity_at(a, now) - (b ? true_velocity_at(b, now) : impact->velocity_b);
  double slip = dot(closing, tangent) + rim_speed(a, now) + rim_speed(b, now);
  double change = clamp(slip / 3, -most, most);
  exchange(impact, tangent * change);
  add_rim_speed(impact->a, -2 * change * impact->share_a, now);
  add_rim_speed(impact->b, -2 * change * impact->share_b, now);
}

// ---- What follows an impact

static OUT_OF_LINE void end_walks(const Impact *impact) {
  Body *a = impact->a, *b = impact->b;
  Vec normal = impact->normal;
  double speed_a = dot(impact->velocity_a, normal), speed_b = dot(impact->velocity_b, normal);
  bool both_walk = b && a->flags & b->flags & WALKING;
  walker_meets(a, normal, speed_a, speed_b, both_walk, impact->now);
  if (b) walker_meets(b, -normal, -speed_b, -speed_a, both_walk, impact->now);
}

INLINE bool may_be_too_fast(const Body *body) {
  return body && RARELY(any(vec_abs(body->velocity) > BUNCE_MAX_SPEED / 2));
}

static OUT_OF_LINE void keep_to_top_speed(Body *body, double now) {
  Vec velocity = true_velocity_at(body, now);
  if (length(velocity) <= BUNCE_MAX_SPEED) return;
  push(body, limit_length(velocity, BUNCE_MAX_SPEED) - velocity, now);
  world.exact = false;
}

// Counts toward a collapse. Impacts that lose nothing are exact however many there are, and those
// that hardly move a body are no sign of one. After it, dead impacts soon end by themselves, but
// for those of a light body between heavy ones.
static void strike(Body *body, double share) {
  if (!body || share < (body->strikes < STRIKES_TO_COLLAPSE ? LEAST_STRIKE : 1 - LEAST_STRIKE))
    return;
  if (++body->strikes < STRIKES_TO_COLLAPSE) return;
  raise_flags(body, INELASTIC);
  world.exact = false;
}

// Whether it touches a boundary that squarely faces the one that it has met, and keeps its
// distance.
static OUT_OF_LINE bool is_sandwiched(const Impact *impact) {
  Body body = *impact->a;
  body.position = position_at(&body, impact->now);
  double time = impact->now * world.slice.stretch;
  for (int cursor = 0, other; (other = next_boundary(&body, ROUNDING, &cursor)) != NOTHING;) {
    Surface jaw = boundary_surface(other, body.position, body.radius, time);
    double opening = dot(impact->velocity_b - jaw.velocity, impact->normal);
    if (extent(jaw.near.normal + impact->normal) < PARALLEL && fabs(opening) < LEAST_SOLVED_SPEED)
      return true;
  }
  return false;
}

// In a gap of just its own width, even impacts that lose nothing go on for ever, and in no time.
// Those in a wedge or a row may take no time either, but they end.
INLINE bool has_no_play(const Impact *impact) {
  return IS_FULL && is_obstacle(impact->boundary) &&
         (impact->now - last_bent(impact->a)) * impact->approach < ROUNDING &&
         is_sandwiched(impact);
}

void collide(Body *a, int other, double now) {
  Body *b = other >= 0 ? &world.bodies[other] : NULL;
  Impact impact = b ? impact_between(a, b, now) : impact_on(a, other, now);
  bool lasts = will_last(&impact);
  double restitution = lasts ? 0 : impact.restitution;
  double friction = b ? friction_between(a, b) : boundary_friction(other, a);
  double change = (1 + restitution) * impact.approach;
  if (!b) change = greater(change, impact.approach + skim_of(&impact) * fade_at(now));
  if (is_watched(BUNCE_WATCH_TOUCHES))
    notice(BUNCE_WATCH_TOUCHES, a, b ? b->id : other, restitution > 0);

  if (impact.approach > LEAST_SPEED / 10 && !is_resting(&impact)) {
    record_impact(a, other, now, impact.normal, impact.mass * change, impact.approach);
  }
  if (RARELY(lasts)) {
    change = press(&impact);
  } else {
    exchange(&impact, impact.normal * change);
  }
  if (friction > 0) rub(&impact, friction * change);
  if (RARELY(impact.flags & WALKING)) end_walks(&impact);
  if (may_be_too_fast(a)) keep_to_top_speed(a, now);
  if (may_be_too_fast(b)) keep_to_top_speed(b, now);
  if (restitution < 1 || friction > 0 || has_no_play(&impact)) {
    strike(a, impact.share_a);
    strike(b, impact.share_b);
  }
}

// The jaws of a wedge would hand a body to and fro, gaining only a little each time. So it slides
// along the one that it has just met, as fast as keeps it off the other. Where friction would
// lock the wedge, it keeps none of that speed.
static void squeeze_out(const Impact *impact, int other_jaw) {
  Body *body = impact->a;
  Vec normal = impact->normal;
  double now = impact->now, stretch = world.slice.stretch;
  Surface jaw = boundary_surface(other_jaw, position_at(body, now), body->radius, now * stretch);
  double sine = cross(normal, jaw.near.normal);
  if (jaw.near.gap > SLOP * body->radius || fabs(sine) < NARROWEST_WEDGE) return;
  Vec way_out = quarter_turn(normal) / -sine, *final = &traits_of(body)->final_velocity;
  if (fabs(sine) > boundary_friction(impact->boundary, body) + boundary_friction(other_jaw, body)) {
    *final += way_out * greater(0, dot(*final - jaw.velocity, jaw.near.normal));
  }
  double closing = dot(body->velocity - jaw.velocity * stretch, jaw.near.normal);
  bend_path(body, way_out * greater(0, closing), now);
  keep_to_top_speed(body, now);
}

void shove(Body *body, int boundary, double now) {
  Impact impact = impact_on(body, boundary, now);
  press(&impact);
  if (is_shoved(body)) squeeze_out(&impact, traits_of(body)->shover);
  traits_of(body)->shover = boundary;
  uint8_t *shoves = &tallies.shoves[body->id];
  *shoves = is_shoved(body) ? *shoves + 1 : 1;
  body->strikes = *shoves < SHOVES_TO_CRUSH ? SHOVED : CRUSHED;
  raise_flags(body, INELASTIC | CROWDED);
}
