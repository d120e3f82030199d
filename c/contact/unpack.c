// From the solver's batches back to the table of contacts.
#include "contact/batch.h"
#include "contact/pairs.h"

// A load is that of the last sub-step, since an older one would lag and so feed a pile's ringing.
INLINE void remember_load(const Island *island, Contact *contact, float push, float rub) {
  float news = (float)lesser(1, world.slice.duration / LOAD_MEMORY);
  // A written force comes in a step's first slice alone, and will be back in the next step's.
  if (!island->forced && world.slice.start > 0) news = 0;
  contact->push += news * (push / island->substep - contact->push);
  contact->rub = push > 0 ? contact->push * (rub / push) : 0;
}

// Under load, the upper end takes more of the shift, so that an overlap at the bottom of a pile
// rises out of it like a wave. Shared evenly, it would only diffuse.
INLINE void plan_push_out(Island *island, Batch *batch, int lane, Body *a, Body *b) {
  double smaller = lesser(a->radius, b->radius), overlap = -batch->gap[lane];
  Vec up = xy_of(member(batch->a[lane])->up + member(batch->b[lane])->up) / 2;
  double rise = dot(up, (Vec){batch->nx[lane], batch->ny[lane]});
  batch->lift_share_b[lane] = (float)(batch->push[lane] > 0 ? 0.5 + UPPER_BIAS * rise : 0.5);
  // A contact gives by its load's move in a sub-step, and hands that back when the load goes. To
  // push it out as well would pump energy into the pile.
  double least_slop = lesser(SLOP * smaller, WIDEST_SLOP);
  double slop = clamp(batch->push[lane] * island->substep, least_slop, MOST_GIVE * least_slop);
  // What lies deeper is for easing.
  batch->least_gap[lane] = (float)-(slop + greater(0, overlap - DEEP * smaller));
  if (overlap <= slop + least_slop) return;

  island->strain += square(overlap - slop - least_slop);
  unsigned flags = overlap > DEEP * smaller ? PRESSED | CROWDED : PRESSED;
  raise_flags(a, flags);
  raise_flags(b, flags);
  // A level row that is too long for its place would never buckle by itself.
  if (fabs(rise) < BUCKLE) {
    Vec tilt = up * (rise > 0 || (rise == 0 && b->id > a->id) ? BUCKLE : -BUCKLE);
    batch->nx[lane] += (float)tilt[X];
    batch->ny[lane] += (float)tilt[Y];
  }
}

INLINE void unpack_contact(Island *island, Contact *contact) {
  if (contact->lane == NO_LANE) {
    contact->push = contact->rub = 0;
    return;
  }
  Batch *batch = &batches[contact->lane / LANES];
  int lane = contact->lane % LANES;
  Body *a = body_of(batch->a[lane]), *b = contact->other >= 0 ? body_of(batch->b[lane]) : NULL;
  Vec normal = {batch->nx[lane], batch->ny[lane]};
  remember_load(island, contact, batch->push[lane], batch->rub[lane]);
  if (contact->push > 0) {
    mark_pressed(a, normal);
    if (b) mark_pressed(b, -normal);
  }
  batch->least_gap[lane] = 0;
  if (b) {
    plan_push_out(island, batch, lane, a, b);
  } else {
    Vec up = xy_of(member(batch->a[lane])->up);
    island->capped |= is_zero(up) || dot(up, normal) > LEAST_SUPPORT;
  }
}

void unpack_contacts(Island *island) {
  for (int index = 1; index <= island->members; index++) {
    READ_AHEAD(index - 1, pairs);
    Contact *own = pairs_of(body_of(index))->own;
    for (Contact *contact = own; contact < own + OWN_CONTACTS; contact++) {
      if (contact->other != NOTHING) unpack_contact(island, contact);
    }
  }
}
