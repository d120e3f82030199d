// From the solver's batches back to the table of contacts.
#include "contact/batch.h"
#include "contact/outlet.h"
#include "contact/pairs.h"
#include "contact/rim.h"

// The share of a contact's remembered load that this slice replaces. That must be all of it at any
// steady rate of steps, however high, or the load would lag. But in an odd short slice, a bump
// would pass for a great force.
static float news_of(const Island *island) {
  // A written force comes in a step's first slice alone, and will be back in the next step's.
  if (!island->forced && world.slice.start > 0) return 0;
  return (float)lesser(1, world.slice.duration / (SHORT_SLICE * world.slice.longest));
}

// A load is that of the last sub-step, since an older one would lag and so feed a pile's ringing.
INLINE void remember_load(const Island *island, Contact *contact, float news) {
  const Batch *batch = &batches[(unsigned)contact->lane / LANES];
  unsigned lane = (unsigned)contact->lane % LANES;
  Body *a = body_of(LANE(batch->a, lane));
  Body *b = contact->other >= 0 ? body_of(LANE(batch->b, lane)) : NULL;
  float push = LANE(batch->push, lane), load_time = island->substep;
  if (b && is_on_rim(b)) {
    load_time *= (float)share_against_rim(a, b);
    b = NULL;
  }
  contact->push += news * (push / load_time - contact->push);
  contact->rub = contact->push * (LANE(batch->rub, lane) / (push > 0 ? push : 1));
  if (contact->push <= 0) return;
  Vec normal = {LANE(batch->nx, lane), LANE(batch->ny, lane)};
  mark_pressed(a, normal);
  if (b) mark_pressed(b, -normal);
}

static void remember_loads(Island *island) {
  bool leans = has_rim(island);
  float news = news_of(island);
  for (int index = 1; index <= roster.count; index++) {
    READ_AHEAD(index - 1, pairs);
    Body *body = body_of(index);
    for (unsigned places = places_in_island(body); places; places &= places - 1) {
      Contact *contact = &pairs_of(body)->own[__builtin_ctz(places)];
      float before = contact->push;
      if (contact->lane == NO_LANE) {
        contact->push = contact->rub = 0;
      } else {
        remember_load(island, contact, news);
      }
      if (!leans || contact->other < 0) continue;
      Body *other = body_with_id(contact->other);
      if (is_on_rim(other)) weigh_on_rim(island, body, other, before, contact->push);
      if (is_on_rim(body)) weigh_on_rim(island, other, body, before, contact->push);
    }
  }
}

// For a pair that overlaps by more than it may at rest.
static void note_strain(Island *island, Batch *batch, int lane, double excess) {
  Body *a = body_of(batch->a[lane]), *b = body_of(batch->b[lane]);
  island->strain += square(excess);
  unsigned flags =
      -batch->gap[lane] > DEEP * lesser(a->radius, b->radius) ? PRESSED | CROWDED : PRESSED;
  raise_flags(a, flags);
  if (is_on_rim(b)) {
    spread_from(island, a);
  } else {
    raise_flags(b, flags);
  }
  // A level row that is too long for its place would never buckle by itself.
  Vec up = xy_of(member(batch->a[lane])->up + member(batch->b[lane])->up) / 2;
  double rise = dot(up, (Vec){batch->nx[lane], batch->ny[lane]});
  if (fabs(rise) >= BUCKLE) return;
  Vec tilt = up * (rise > 0 || (rise == 0 && b->id > a->id) ? BUCKLE : -BUCKLE);
  batch->nx[lane] += (float)tilt[X];
  batch->ny[lane] += (float)tilt[Y];
}

INLINE Transposed ups_of(Ends ends) {
  return transpose(ends.lane[0]->up, ends.lane[1]->up, ends.lane[2]->up, ends.lane[3]->up);
}

INLINE void plan_push_out(Island *island, Batch *batch) {
  Transposed a = ups_of(ends_of(member(GROUND), batch->a)),
             b = ups_of(ends_of(member(GROUND), batch->b));
  Quad smaller = quad_min(a.lane[RADIUS], b.lane[RADIUS]), overlap = -batch->gap;
  Quad rise = (along_normal(batch, a) + along_normal(batch, b)) / 2;
  bias_push_out(batch, island->capped ? all(0) : rise); // overlaps would gather under a cap
  // A contact gives by its load's move in a sub-step, and hands that back when the load goes. To
  // push it out as well would pump energy into the pile.
  Quad least_slop = quad_min((float)SLOP * smaller, all(WIDEST_SLOP));
  Quad slop = quad_min(quad_max(batch->push * island->substep, least_slop), MOST_GIVE * least_slop);
  // What lies deeper is for easing.
  batch->least_gap = -(slop + quad_max(all(0), overlap - (float)DEEP * smaller));
  Quad excess = overlap - slop - least_slop;
  for (unsigned lanes = lane_bits(excess > 0); lanes; lanes &= lanes - 1) {
    note_strain(island, batch, __builtin_ctz(lanes), excess[__builtin_ctz(lanes)]);
  }
}

void unpack_contacts(Island *island) {
  remember_loads(island);
  for (int i = island->pair_batches; i < batch_count(island); i++) {
    Batch *batch = batch_at(island, i);
    batch->least_gap = all(0);
    for (int lane = 0; lane < LANES && batch->a[lane]; lane++) {
      Vec up = xy_of(member(batch->a[lane])->up);
      island->capped |=
          is_zero(up) || dot(up, (Vec){batch->nx[lane], batch->ny[lane]}) > LEAST_SUPPORT;
    }
  }
  for (int i = 0; i < island->pair_batches; i++) plan_push_out(island, batch_at(island, i));
  // Overlaps soon diffuse out of a small pile.
  bool is_worth_routing = island->members > REGION && island->strain > 0 && !island->jammed;
  if (IS_FULL && island->capped && is_worth_routing) route_to_outlet(island);
}
