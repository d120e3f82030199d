#include "walk.h"

#include "flight.h"
#include "rows.h"

#define ARRIVED 1e-3       // px
#define LEAST_PROGRESS 0.6 // of a stride; this lets it climb 39 degrees, but push no equal

// The part of a vector that a walker controls: under gravity, only that along the ground.
static Vec along_ground(Vec a) {
  if (!has_gravity()) return a;
  Vec down = world.gravity / extent(world.gravity);
  return a - down * (dot(a, down) / dot(down, down));
}

static Vec way_left(const Body *body) {
  return along_ground(traits_of(body)->goal - body->position);
}

void aim_walkers(void) {
  if (!(world.awake_flags & WALKING)) return;
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if (!(body->flags & WALKING)) continue;
    Traits *traits = traits_of(body);
    traits->walk_due = INFINITY;
    if (has_gravity() && !(body->flags & SUPPORTED)) continue; // it walks on when it lands

    Vec way = way_left(body);
    Vec pace = limit_length(way / greater(world.slice.duration, 1e-9), traits->walk_speed);
    body->velocity += pace - along_ground(body->velocity);
    traits->walk_due = length(way) - LEAST_PROGRESS * length(pace) * world.slice.duration;
  }
}

void launch_walkers(void) {
  if (!(world.awake_flags & WALKING) || has_gravity()) return;
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if ((body->flags & (WALKING | STEERED)) != WALKING) continue;
    steer(body, body->velocity);
    body->velocity *= world.slice.duration / world.slice.span;
  }
}

void review_walk(Body *body) {
  const Traits *traits = traits_of(body);
  double left = length(way_left(body));
  if (left > ARRIVED && left <= traits->walk_due && traits->walk_speed > 0) return;
  body->flags &= ~WALKING;
  body->velocity -= along_ground(body->velocity);
}

bool walk_is_barred(Vec normal) { return length(along_ground(normal)) > 0.7; }

OUT_OF_LINE bool walker_is_blocked(const Body *body, const Body *other, Vec normal, double now) {
  if (!body || !(body->flags & WALKING)) return false;
  if (other && other->flags & WALKING) return dot(true_velocity_at(body, now), normal) > 0;
  return !other || dot(true_velocity_at(other, now), normal) >= 0;
}

OUT_OF_LINE void end_walk(Body *body, bool blocked, double now) {
  if (!body) return;
  body->flags &= ~WALKING;
  rows_publish(body); // landing may see nothing unusual in it
  if (!blocked) return;
  Vec velocity = true_velocity_at(body, now);
  steer(body, velocity - along_ground(velocity));
  bend_path(body, -along_ground(body->velocity), now);
}
