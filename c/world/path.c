#include "world/path.h"

OUT_OF_LINE Vec true_velocity_at(const Body *body, double time) {
  if (!(body->flags & STEERED)) return free_velocity_at(body, pull_on(body), time);
  return traits_of(body)->final_velocity - pull_on(body) * (world.slice.span - time);
}

void take_over(Body *body) { steer(body, true_velocity_at(body, world.slice.span)); }
