// One impact.
//
// With n the unit normal from a to b, only the velocities along n change. They close at
// (va - vb) . n and must part at e times that, so the closing speed falls by (1 + e) times itself.
// The two share the change in inverse proportion to their masses, which keeps momentum. For equal
// masses and e = 1, each takes the whole closing speed: they swap.
#include "contact/hand.h"
#include "contact/pairs.h"
#include "contact/walk.h"
#include "flight/flight.h"
#include "space/boundary.h"
#include "world/events.h"
#include "world/material.h"
#include "world/notices.h"

typedef struct {
  Body *a, *b;  // b is NULL for a boundary
  int boundary; // or else 0
  Vec normal;
  Vec velocity_a, velocity_b; // just before it; a boundary's is that of its surface
  double approach;            // along the normal
  double restitution;
  double mass;             // the reduced one, 1 / (1 / ma + 1 / mb)
  double share_a, share_b; // of a change in their relative velocity; the two add up to 1
  double now;
  unsigned flags; // of both
} Impact;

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

// ---- Impacts that last

// Gives a steered body another path and final velocity, as something that does no work in its own
// frame would. The path may lift the body, and on a curve of obstacles all that rests on it, so it
// gets no more speed than that leaves it.
static void redirect(Body *body, Vec path_change, Vec frame, Vec velocity, double now) {
  Vec *final = &traits_of(body)->final_velocity, before = *final - frame;
  double own = dot(pull_on(body), path_change);
  double burden = lesser(0, dot(load_on_obstacles(body), path_change) - lesser(0, own));
  double work = (own + BURDEN_TOLL * burden) * (world.slice.span - now);
  *final = frame + limit_length(velocity, sqrt(greater(0, dot(before, before) + 2 * work)));
  bend_path(body, path_change, now);
}

void halt(Body *body, double now) {
  note_due(body);
  take_over(body);
  redirect(body, -body->velocity, ORIGIN, traits_of(body)->final_velocity, now);
  world.exact = false;
}

INLINE Vec path_closing(const Impact *impact) {
  return impact->a->velocity -
         (impact->b ? impact->b->velocity : impact->velocity_b * world.slice.stretch);
}

INLINE double path_approach(const Impact *impact) {
  return dot(path_closing(impact), impact->normal);
}

// Along its path.
INLINE Circling circling_of(const Impact *impact) {
  if (!IS_FULL) return (Circling){0};
  double stretch = world.slice.stretch;
  Circling circling = circling_in(impact->boundary, position_at(impact->a, impact->now),
                                  impact->a->velocity / stretch, impact->now * stretch);
  return (Circling){circling.speed * stretch, circling.curvature};
}

// The least speed at which a path can leave a boundary, and be clear of it for a while.
static double skim_of(const Impact *impact) { return SKIM * circling_of(impact).speed; }

// The same, for a body that presses on it. A surface that curves or turns toward the body cuts into
// a path along it, by its sag; twice that leaves a margin. The body goes in short hops, since the
// end of a long one would be a hard impact, out of the solver's reach.
static OUT_OF_LINE double lift_off_speed(const Impact *impact) {
  const Body *body = impact->a;
  double left = world.slice.span - impact->now;
  if (!is_restless(impact->boundary) || left <= 0) return 0;
  Circling circling = circling_of(impact);
  if (circling.speed > 0) {
    double turning = circling.speed * circling.curvature;
    double steepest = greater(STEEPEST_SKIM, turning * world.slice.span / RING_HOPS);
    return circling.speed * clamp(lesser(turning * left, steepest), SKIM, 1);
  }
  Vec start = position_at(body, impact->now),
      along = body->velocity - impact->normal * path_approach(impact);
  double stretch = world.slice.stretch, hop = lesser(left, world.slice.span / HOPS);
  double sag =
      boundary_surface(impact->boundary, start, body->radius, impact->now * stretch).near.gap -
      boundary_surface(impact->boundary, start + along * hop, body->radius,
                       (impact->now + hop) * stretch)
          .near.gap;
  return clamp(2 * sag / hop, 0, length(along) + length(impact->velocity_b));
}

// Whether a pressed body is only being nudged.
static bool is_resting(const Impact *impact) {
  if (!RARELY(impact->flags & CONSTRAINED)) return false;
  const Body *a = impact->a, *b = impact->b ? impact->b : a;
  return impact->approach < resting_speed_between(a, b) && can_come_to_rest(a, b);
}

// Whether this is the start of lasting contact. Elastic, a hand would hammer without end on
// whatever it pins, and a collapse would go on.
INLINE bool will_last(const Impact *impact) {
  const Body *a = impact->a, *b = impact->b;
  bool on_ground = !b && (has_gravity() || is_restless(impact->boundary));
  if (!RARELY(on_ground || impact->flags & (CONSTRAINED | STEERED | FORCED))) return false;
  if (impact->flags & (HELD | INELASTIC) || is_resting(impact)) return true;
  // A bounce may be too small to part the paths, or for a falling body to leave the ground by.
  double bounce = impact->restitution * impact->approach;
  bool is_free =
      !is_pulled(a) && world.drag == 0 && !(impact->flags & (CONSTRAINED | STEERED | FORCED));
  if (!is_free && path_approach(impact) * fade_at(impact->now) >= impact->approach + bounce)
    return true;
  if (impact->restitution == 1) return false;
  if (!b && bounce < lesser(lift_off_speed(impact), resting_speed_of(a)) - LEAST_SOLVED_SPEED)
    return true;
  return dot(pull_on(a) - (b ? pull_on(b) : ORIGIN), impact->normal) > 0 &&
         bounce < resting_speed_between(a, b ? b : a) / 2;
}

// The two push on each other for the rest of the slice, and from the next on they are the solver's.
// Returns the change that this makes to their closing speed.
static OUT_OF_LINE double press(const Impact *impact) {
  Body *a = impact->a, *b = impact->b;
  Vec normal = impact->normal, path_change = normal * greater(0, path_approach(impact));
  Vec closing = true_velocity_at(a, world.slice.span);
  closing -= b ? true_velocity_at(b, world.slice.span) : impact->velocity_b;
  double change = greater(0, dot(closing, normal));
  take_over(a);
  mark_pressed(a, normal);
  world.exact = false;
  if (!b) {
    path_change += normal * lift_off_speed(impact);
    redirect(a, -path_change, impact->velocity_b, closing - normal * change, impact->now);
    return change;
  }
  take_over(b);
  mark_pressed(b, -normal);
  traits_of(a)->final_velocity -= normal * (change * impact->share_a);
  traits_of(b)->final_velocity += normal * (change * impact->share_b);
  bend_path(a, path_change * -impact->share_a, impact->now);
  bend_path(b, path_change * impact->share_b, impact->now);
  return change;
}

void shove(Body *body, int boundary, double now) {
  Impact impact = impact_on(body, boundary, now);
  press(&impact);
  body->strikes = (is_shoved(body) ? body->strikes : STRIKES_TO_HALT) + 1;
  raise_flags(body, INELASTIC | CROWDED);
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
  if (restitution < 1 || friction > 0) {
    strike(a, impact.share_a);
    strike(b, impact.share_b);
  }
}
