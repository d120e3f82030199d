#include "contact/surfaces.h"

#include "space/boundary.h"

static Surface surface_in(const Batch *batch, int lane, Moment *moment) {
  const Body *body = body_of(batch->a[lane]);
  Vec position = body->position + xy_of(member(batch->a[lane])->shift);
  return surface_at(moment, batch->b[lane], position, body->radius);
}

float follow_surfaces(const Island *island, double time) {
  Moment moment;
  moment_start(&moment, time);
  double work = 0;
  for (int i = island->pair_batches; i < batch_count(island); i++) {
    Batch *batch = batch_at(island, i);
    for (int lane = 0; lane < LANES; lane++) {
      if (batch->b[lane] == GROUND) continue;
      Member *each = member(batch->a[lane]);
      Surface surface = surface_in(batch, lane, &moment);
      Vec normal = xy_of(quad_of(surface.near.normal, ORIGIN)); // as the lane will hold it
      Vec impulse = {batch->push[lane], batch->rub[lane]};
      Vec change = normal - (Vec){batch->nx[lane], batch->ny[lane]};
      each->pushes -= quad_of(turned(impulse, change), ORIGIN); // the warm start turns with it
      work -= each->mass * dot(turned(impulse, normal), surface.velocity);
      batch->nx[lane] = (float)normal[X];
      batch->ny[lane] = (float)normal[Y];
      batch->gap[lane] = (float)(surface.near.gap + dot(xy_of(each->shift), normal));
    }
  }
  return (float)work;
}

Ends surface_ends(const Batch *batch, Moment *moment) {
  static Member surfaces[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    Vec velocity = is_moving(batch->b[lane]) ? surface_in(batch, lane, moment).velocity : ORIGIN;
    surfaces[lane].unpushed = quad_of(velocity, ORIGIN);
    surfaces[lane].pushes = (Quad){0};
  }
  return ends_of(surfaces, (QuadInt){0, 1, 2, 3});
}

void ground_surfaces(const Island *island) {
  follow_surfaces(island, world.slice.duration);
  for (int i = island->pair_batches; i < batch_count(island); i++) {
    batch_at(island, i)->b = (QuadInt){GROUND};
  }
}
