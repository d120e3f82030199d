#include "world/world.h"

#include "world/obstacle.h"

#define FULL_TURN (2 * PI)

World world;
Obstacles obstacles;

void body_set_spin(Body *body, double spin) {
  traits_of(body)->spin = clamp(spin, -BUNCE_MAX_SPEED, BUNCE_MAX_SPEED);
  body->flags = (body->flags & ~SPINNING) | (spin != 0 ? SPINNING : 0);
}

void body_set_angle(Body *body, double angle) {
  traits_of(body)->angle = angle - FULL_TURN * rint(angle / FULL_TURN);
}
