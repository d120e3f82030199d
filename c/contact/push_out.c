// Takes shallow overlaps out of an island by bending its members' paths. Velocities stay as
// they are. Mass plays no part, or a light body would stay crushed under a heavy one.
#include "contact/batch.h"
#include "contact/solver.h"

// Turns each gap into that at the end of the slice, over the least that it should be. Returns
// whether any falls short.
static bool measure_clearances(const Island *island, Member *members) {
  unsigned short_lanes = 0;
  for (int i = 0, count = batch_count(island); i < count; i++) {
    Batch *batch = batch_at(island, i);
    Quad gap = present_gap(batch, ends_of(members, batch->a), ends_of(members, batch->b));
    batch->clearance = gap - batch->least_gap;
    short_lanes |= lane_bits(batch->clearance < 0);
  }
  return short_lanes;
}

static void lift_apart(const Island *island, Member *members, float part) {
  for (int i = 0, count = batch_count(island); i < count; i++) {
    const Batch *batch = batch_at(island, i);
    Ends a = ends_of(members, batch->a), b = ends_of(members, batch->b);
    Quad lift = quad_max(along_normal(batch, DIFFERENCES(a, b, lift)) - batch->clearance, all(0));
    if (i < island->pair_batches) lift *= part;
    Quad x = lift * batch->nx, y = lift * batch->ny;
    Quad share_b = batch->lift_share_b, share_a = 1 - share_b;
    ADD_TO(a, lift, transpose(-x * share_a, -y * share_a, all(0), all(0)));
    ADD_TO(b, lift, transpose(x * share_b, y * share_b, all(0), all(0)));
  }
}

double push_out_overlaps(const Island *island) {
  Member *members = member(GROUND), *last = member(island->members);
  if (!measure_clearances(island, members)) return 0;
  for (Member *each = members; each <= member(roster.count); each++) each->lift = (Quad){0};
  float part = (float)lesser(1, PUSH_OUT_RATE * world.slice.duration);
  for (int pass = 0; pass < PUSH_OUT_PASSES; pass++) lift_apart(island, members, part);
  double furthest = 0;
  for (Member *each = members; each <= last; each++) {
    Vec lift = limit_length(xy_of(each->lift), PUSH_OUT_SPEED * world.slice.duration);
    each->shift += quad_of(lift, ORIGIN);
    furthest = greater(furthest, extent(lift));
  }
  return furthest / world.slice.longest; // a hair, in an odd short slice, is no speed
}
