#include "contact/walk.h"

#include <float.h>

#include "world/path.h"
#include "world/rows.h"

// The part of a vector that a walker controls: under gravity, only that along the ground.
static Vec along_ground(const Body *body, Vec a) {
  if (!is_pulled(body)) return a;
  Vec down = pull_on(body) / extent(pull_on(body));
  return a - down * (dot(a, down) / dot(down, down));
}

static Vec way_left(const Body *body) {
  return along_ground(body, traits_of(body)->goal - body->position);
}

void aim_walkers(void) {
  if (!(world.awake_flags & WALKING)) return;
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if (!(body->flags & WALKING)) continue;
    Traits *traits = traits_of(body);
    traits->walk_due = INFINITY;
    if (is_pulled(body) && !(body->flags & SUPPORTED)) continue; // it walks on when it lands

    Vec way = way_left(body);
    Vec pace =
        limit_length(way / greater(world.slice.duration, SHORTEST_SUBSTEP), traits->walk_speed);
    body->velocity += pace - along_ground(body, body->velocity);
    double due = length(way) - LEAST_STRIDE * length(pace) * world.slice.duration;
    traits->walk_due = (float)(due * (1 + FLT_EPSILON)); // never rounded down
  }
}

void launch_walkers(void) {
  if (!(world.awake_flags & WALKING)) return;
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if ((body->flags & (WALKING | STEERED)) != WALKING || is_pulled(body)) continue;
    steer(body, body->velocity);
    body->velocity *= world.slice.stretch;
  }
}

void review_walk(Body *body) {
  const Traits *traits = traits_of(body);
  double left = length(way_left(body));
  if (left > ARRIVED && left <= traits->walk_due && traits->walk_speed > 0) return;
  body->flags &= ~WALKING;
  body->velocity -= along_ground(body, body->velocity);
}

void walker_meets(Body *body, Vec normal, double speed, double other_speed, bool other_walks,
                  double now) {
  if (!(body->flags & WALKING) || length(along_ground(body, normal)) <= BARRING_SLOPE) return;
  body->flags &= ~WALKING;
  rows_publish(body); // landing may see nothing unusual in it
  if (other_walks ? speed <= 0 : other_speed < 0) return;
  take_over(body);
  traits_of(body)->final_velocity -= along_ground(body, traits_of(body)->final_velocity);
  bend_path(body, -along_ground(body, body->velocity), now);
}
