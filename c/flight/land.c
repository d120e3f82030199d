// The end of a slice: paths become positions and velocities again.
#include "contact/forces.h"
#include "contact/pairs.h"
#include "contact/sleep.h"
#include "contact/walk.h"
#include "flight/flight.h"
#include "space/grid.h"
#include "world/rows.h"

static void turn(Body *body, double time) {
  const Traits *traits = traits_of(body);
  double spin = traits->spin * fade_at(time);
  body_set_angle(body, traits->angle + traits->spin * time);
  body_set_spin(body, world.drag > 0 && fabs(spin) * body->radius < world.stop_speed ? 0 : spin);
}

// Under gravity or in an island, only the solver can tell that a body is at rest.
static bool has_come_to_rest(const Body *body) {
  const unsigned busy = CONSTRAINED | CROWDED | WALKING | SPINNING;
  return (!is_pulled(body) || is_balanced(body)) && !(body->flags & busy) && !has_contacts(body);
}

// A hair under the limit, so that what is read from a body can always be given back to it.
static Vec below_top_speed(Vec velocity) {
  if (length(velocity) <= BUNCE_MAX_SPEED) return velocity;
  world.exact = false;
  return limit_length(velocity, BUNCE_MAX_SPEED * (1 - 1e-15));
}

// Any body. Returns whether it is still awake.
static OUT_OF_LINE bool land_body(Body *body, double time) {
  Vec velocity = true_velocity_at(body, time);
  if (body->flags & CONSTRAINED) {
    bool went_straight = body->impacts == 0;
    traits_of(body)->leeway -= went_straight ? (float)(length(body->velocity) * time) : INFINITY;
  }
  body->position = vec_clamp(position_at(body, time), room_for(body->radius));
  if (IS_FULL && (body->flags & (FORCED | STEERED)) == FORCED && body->impacts > 0) {
    velocity = velocity_after_detour(body, velocity);
  }
  body->velocity = below_top_speed(velocity);
  turn(body, time);
  if (body->flags & WALKING) review_walk(body);
  body->flags &= ~(STEERED | HEAPED);
  traits_of(body)->carrier = NO_CARRIER;
  body->impacts = body->strikes = 0;
  bool stops =
      is_zero(body->velocity) || (is_balanced(body) && length(body->velocity) < world.stop_speed);
  // A walk that has just ended had set its attractor aside.
  if (stops && body->flags & FORCED && !is_pulled(body)) measure_pull(body);
  if (stops && has_come_to_rest(body)) {
    put_to_sleep(body);
    return false;
  }
  world.awake_flags |= body->flags;
  rows_publish(body);
  return true;
}

// Most bodies change only x, y, vx and vy. Lands those, lists the slots of the others, and returns
// how many it has listed. The loop calls nothing, and so keeps its values in registers.
static APART int land_most(double time, Quad *restrict motions, int32_t *restrict others) {
  Box fence = world.fence;
  Vec fade = both(fade_at(time)), fall = fall_at(world.gravity, time);
  Vec slow = both(SLOW_TRAVEL / time); // in radii a second
  int count = 0, fast = 0;
  for (const int32_t *slot = world.awake, *end = slot + world.awake_count; slot < end; slot++) {
    Body *body = &world.bodies[*slot];
    Vec position = position_at(body, time), velocity = body->velocity * fade + fall;
    Vec speed = vec_abs(velocity), radius = both(body->radius);
    VecMask unusual = (position < fence.low + radius) | (position > fence.high - radius) |
                      (speed > BUNCE_MAX_SPEED / 2);
    fast += any(speed > radius * slow);
    motions[*slot] = quad_of(position, velocity);
    if (RARELY(!is_simple(body) || any(unusual) || is_zero(velocity))) {
      others[count++] = *slot;
    } else {
      body->position = position;
      body->velocity = velocity;
      body->impacts = body->strikes = 0;
    }
  }
  grid.wear += fast + grid.outlier_count;
  return count;
}

APART void land(double time) {
  world.phase = LANDING;
  Quad *motions = spare_for(LANDING); // published together at the end
  int32_t *others = notes_for(LANDING);
  world.awake_flags = 0;
  bool all_awake = true;
  for (int i = 0, count = land_most(time, motions, others); i < count; i++) {
    Body *body = &world.bodies[others[i]];
    all_awake &= land_body(body, time);
    motions[others[i]] = quad_of(body->position, body->velocity);
  }
  if (!all_awake) prune_awake();
  rows_publish_motions(motions);
}
