// The end of a slice: paths become positions and velocities again.
#include "body.h"
#include "ease.h"
#include "flight.h"
#include "grid.h"
#include "rows.h"
#include "sleep.h"
#include "walk.h"

static void turn(Body *body, double time) {
  const Traits *traits = traits_of(body);
  double spin = traits->spin * fade_at(time);
  body_set_angle(body, traits->angle + traits->spin * time);
  body_set_spin(body, world.drag > 0 && fabs(spin) * body->radius < STOP_SPEED ? 0 : spin);
}

// Under gravity or in a press, only the solver can tell that a body is at rest.
static bool has_come_to_rest(const Body *body) {
  if (has_gravity() || body->flags & (SOFT | WALKING | SPINNING)) return false;
  return !(body->flags & CROWDED) || ease_has_given_up();
}

// A hair under the limit, so that what is read from a body can always be given back to it.
static OUT_OF_LINE Vec below_top_speed(Vec velocity) {
  if (is_velocity(velocity)) return velocity;
  world.exact = false;
  return limit_length(velocity, BUNCE_MAX_SPEED * (1 - 1e-15));
}

void land(double time, bool publish) {
  int kept = 0, fast = 0;
  unsigned flags = 0;
  bool falling = has_gravity();
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    Vec velocity = true_velocity_at(body, time);
    double speed = extent(velocity);
    body->position = vec_clamp(position_at(body, time), room_for(body->radius));
    body->velocity = RARELY(speed > BUNCE_MAX_SPEED / 2) ? below_top_speed(velocity) : velocity;
    fast += speed * time > 0.1 * body->radius;

    // Most bodies change only x, y, vx and vy; the rest of a row costs a cache miss.
    bool plain = body->flags == AWAKE && body->strikes == 0 && !falling;
    if (!plain) {
      turn(body, time);
      if (body->flags & WALKING) review_walk(body);
      body->flags &= ~(STEERED | CARRIED);
      body->strikes = 0;
    }
    if (RARELY(is_zero(body->velocity)) && has_come_to_rest(body)) {
      put_to_sleep(body);
      continue;
    }
    if (!plain) {
      rows_publish(body);
    } else if (publish) {
      rows_publish_motion(body);
    }
    flags |= body->flags;
    world.awake[kept++] = world.awake[i];
  }
  world.awake_count = kept;
  world.awake_flags = flags;
  grid.wear += fast + grid.stray_count;
}
