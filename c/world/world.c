#include "world/world.h"

#include "base/angle.h"

World world;

void body_set_spin(Body *body, double spin) {
  traits_of(body)->spin = clamp(spin, -BUNCE_MAX_SPEED, BUNCE_MAX_SPEED);
  body->flags = (body->flags & ~SPINNING) | (spin != 0 ? SPINNING : 0);
}

void body_set_angle(Body *body, double angle) { traits_of(body)->angle = wrapped(angle); }
