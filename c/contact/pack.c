// From the table of contacts to the solver's batches.
#include "contact/batch.h"
#include "contact/hand.h"
#include "contact/pairs.h"
#include "space/boundary.h"
#include "world/material.h"

Batch *batches;

INLINE bool is_full(const Batch *batch) { return batch->a[LANES - 1] != 0; }

// A free lane in a recent batch that has neither body, or else in a new one, or NO_LANE. An end
// that takes so little of an impulse that four at once cannot overshoot, like the ground, may be in
// all.
INLINE int take_lane(Island *island, int a, int b, double share_b) {
  int *count = b == GROUND ? &island->boundary_batches : &island->pair_batches;
  int first = b == GROUND ? island->batch_limit - 1 : 0, direction = b == GROUND ? -1 : 1;
  int *oldest = b == GROUND ? &island->oldest_open_boundary : &island->oldest_open_pair;
  if (*oldest < *count) {
    *oldest += *oldest < *count - OPEN_BATCHES || is_full(&batches[first + direction * *oldest]);
  }
  for (int i = *oldest; i < *count; i++) {
    const Batch *batch = &batches[first + direction * i];
    if (is_full(batch)) continue;
    QuadInt clash = (batch->a == a) | (batch->b == a);
    if (b != GROUND) clash |= batch->a == b;
    if (2 * LANES * share_b > 1) clash |= batch->b == b;
    if (!any((VecMask)clash)) {
      return LANES * (first + direction * i) + __builtin_ctz(lane_bits(batch->a == 0));
    }
  }
  if (batch_count(island) == island->batch_limit) return NO_LANE;
  int index = first + direction * (*count)++;
  Batch *batch = &batches[index];
  batch->a = batch->b = (QuadInt){0};
  batch->nx = batch->ny = batch->gap = batch->share_b = (Quad){0};
  batch->friction = batch->push = batch->rub = (Quad){0};
  return LANES * index;
}

// A contact as the solver sees it. `b` is NULL for a boundary.
typedef struct {
  Body *a, *b;
  int other; // as the contact names it
  Nearness near;
  double inverse_a, inverse_b;
  float push, rub; // in a sub-step
} Constraint;

// A fast approach is an impact, for flight to resolve exactly, unless flight has had its turn.
INLINE bool is_for_solver(const Constraint *pair, float load) {
  const Body *a = pair->a, *b = pair->b ? pair->b : a;
  if ((a->flags | b->flags) & (INELASTIC | HELD)) return true;
  if (a->flags & b->flags & PRESSED && (load > 0 || pair->near.gap <= 0)) return true;
  double resting_speed = resting_speed_between(a, b);
  if (load == 0 && pair->near.gap > resting_speed / SLICES_PER_SECOND) return false; // out of reach
  Quad closing = member(member_of(a))->unpushed - member(pair->b ? member_of(b) : GROUND)->unpushed;
  Vec surface = is_moving(pair->other)
                    ? boundary_surface(pair->other, a->position, a->radius, 0).velocity
                    : ORIGIN;
  return dot(xy_of(closing) - surface, pair->near.normal) < resting_speed;
}

// At the seam of two obstacles, the corner of the next lies in the surface of the first. Solved as
// a contact, with its slanted normal, it would be a bump.
static bool is_hidden(const Body *body, const Contact *contact, Nearness near) {
  for (const Contact *by = pairs_of(body)->own; by < pairs_of(body)->own + OWN_CONTACTS; by++) {
    if (by == contact || by->other >= 0 || by->other == NOTHING || !may_meet(body, by->other)) {
      continue;
    }
    Nearness cover = nearness_to(body, by->other);
    double height =
        body->radius + cover.gap - (body->radius + near.gap) * dot(near.normal, cover.normal);
    if (height < SEAM && (near.gap == cover.gap ? contact > by : near.gap > cover.gap)) return true;
  }
  return false;
}

// Makes `a` the lighter. In a steady push, only a held body's width spreads the load.
INLINE void weigh(Constraint *pair) {
  Body *a = pair->a, *b = pair->b;
  double inverse_a = inverse_mass_for(a, b, a->radius / b->radius);
  double inverse_b = inverse_mass_for(b, a, b->radius / a->radius);
  pair->inverse_a = greater(inverse_a, inverse_b);
  pair->inverse_b = lesser(inverse_a, inverse_b);
  if (inverse_a >= inverse_b) return;
  pair->a = b;
  pair->b = a;
  pair->near.normal = -pair->near.normal;
}

// Enters an impulse in a member as if a sub-step had just applied it.
INLINE void preload(Member *member, Quad impulse, float brake, double share) {
  member->pushes += impulse * (float)share;
  member->brake += brake * (float)share;
}

INLINE int pack(Island *island, const Constraint *pair) {
  int a = member_of(pair->a), b = pair->b ? member_of(pair->b) : GROUND;
  double share_b = pair->inverse_b / (pair->inverse_a + pair->inverse_b);
  int index = take_lane(island, a, b, share_b);
  if (index == NO_LANE) return NO_LANE;
  unsigned lane = (unsigned)index % LANES;
  float nx = (float)pair->near.normal[X], ny = (float)pair->near.normal[Y];
  float friction = (float)(pair->b ? friction_between(pair->a, pair->b)
                                   : boundary_friction(pair->other, pair->a));
  float push = pair->push;
  float rub = (float)clamp(pair->rub, -friction * push, friction * push);
  Batch *batch = &batches[index / LANES];
  batch->a[lane] = a;
  batch->b[lane] = b;
  if (is_restless(pair->other)) {
    batch->b[lane] = pair->other;
    island->is_restless = true;
    island->is_driven |= is_moving(pair->other);
  }
  batch->nx[lane] = nx;
  batch->ny[lane] = ny;
  batch->gap[lane] = (float)pair->near.gap;
  batch->share_b[lane] = (float)share_b;
  batch->friction[lane] = friction;
  batch->push[lane] = push;
  batch->rub[lane] = rub;

  // A contact that slips does not roll: the resistance has only the grip that friction leaves.
  float brake = 2 * (float)lesser(world.rolling * push, friction * push - fabsf(rub));
  Quad on_b = {push * nx - rub * ny, push * ny + rub * nx, -2 * rub, push};
  preload(member(a), on_b * (Quad){-1, -1, 1, 1}, brake, 1 - share_b);
  if (b != GROUND) preload(member(b), on_b, brake, share_b);
  return index;
}

// Returns its lane.
INLINE int pack_contact(Island *island, Body *body, Contact *contact, Purpose purpose) {
  Body *other = contact->other >= 0 ? body_with_id(contact->other) : NULL;
  Constraint pair = {.a = body,
                     .b = other,
                     .other = contact->other,
                     .near.gap = NEVER,
                     .inverse_a = body->inverse_mass};
  if (other) {
    pair.near = nearness_between(body, other);
  } else if (may_meet(body, contact->other)) {
    pair.near = nearness_to(body, contact->other);
  }
  if (pair.near.gap >= skin_of(body) + skin_of(other ? other : body)) {
    remove_contact(contact);
    return NO_LANE;
  }
  if (!is_for_solver(&pair, contact->push)) return NO_LANE;
  if (!other && is_hidden(body, contact, pair.near)) return NO_LANE;
  if (purpose == FOR_THE_SLICE) {
    pair.push = contact->push * island->substep;
    pair.rub = contact->rub * island->substep;
  }
  if (other) {
    weigh(&pair);
    // Under a far heavier body, a light one counts for more at this contact. That would make
    // momentum and energy in a blow, so it is only for a steady load that a boundary takes.
    if (island->forced && island->braced && pair.push > 0) {
      pair.inverse_b = greater(pair.inverse_b, pair.inverse_a / WIDEST_MASS_RATIO);
    }
    island->has_false_masses |=
        pair.inverse_a != pair.a->inverse_mass || pair.inverse_b != pair.b->inverse_mass;
  }
  return pack(island, &pair);
}

void pack_contacts(Island *island, Purpose purpose) {
  island->pair_batches = island->boundary_batches = 0;
  island->oldest_open_pair = island->oldest_open_boundary = 0;
  // By the island's size and not by the world's capacity, which must decide nothing.
  island->batch_limit = (int)(BATCHES_PER_BODY * island->members) + SPARE_BATCHES;
  for (int index = 1; index <= island->members; index++) {
    READ_AHEAD(index - 1, pairs);
    Body *body = body_of(index);
    Contact *own = pairs_of(body)->own;
    for (Contact *contact = own; contact < own + OWN_CONTACTS; contact++) {
      if (contact->other == NOTHING) continue;
      int lane = pack_contact(island, body, contact, purpose);
      if (purpose == FOR_THE_SLICE) contact->lane = lane;
    }
  }
}
