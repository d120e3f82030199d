#include "contact/surfaces.h"

#include "space/boundary.h"

// A body that circles inside a ring at a speed v goes along a chord in each sub-step h. It meets
// the ring at v^2 h / 2 R, and must leave it as fast: if it were only stopped, it would slow at
// every corner. So the surface counts as rising by that, but never faster than the body came.
static Surface surface_in(const Island *island, const Batch *batch, int lane, Moment *moment) {
  const Body *body = body_of(batch->a[lane]);
  const Member *each = member(batch->a[lane]);
  Vec position = body->position + xy_of(each->shift);
  Surface surface = surface_at(moment, batch->b[lane], position, body->radius);
  Circling circling = circling_in(moment, batch->b[lane], position, xy_of(velocity_of(each)));
  double rise = square(circling.speed) * circling.curvature * island->substep / 2;
  double approach = dot(xy_of(each->unpushed) - surface.velocity, surface.near.normal);
  surface.velocity -= surface.near.normal * clamp(approach, 0, rise);
  return surface;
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
      Surface surface = surface_in(island, batch, lane, &moment);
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

Ends surface_ends(const Island *island, const Batch *batch, Moment *moment) {
  static Member surfaces[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    Vec velocity =
        batch->b[lane] != GROUND ? surface_in(island, batch, lane, moment).velocity : ORIGIN;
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
