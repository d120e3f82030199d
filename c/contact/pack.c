// From the table of contacts to the solver's batches.
#include "contact/hand.h"
#include "contact/lanes.h"
#include "contact/pairs.h"
#include "contact/rim.h"
#include "space/boundary.h"
#include "world/material.h"

Batch *batches;

// A contact as the solver sees it. For a boundary, `b` is `a` again.
typedef struct {
  const Body *a, *b;
  Nearness near;
  double share_b; // of an impulse
  double friction;
  float load_time; // s for which its remembered load acts in a sub-step
} Constraint;

// A fast approach is an impact, for flight to resolve exactly, unless flight has had its turn.
static OUT_OF_LINE bool is_resting(const Body *a, const Body *b, int other, Vec normal) {
  Quad closing = member(member_of(a))->unpushed - member(a != b ? member_of(b) : GROUND)->unpushed;
  Vec surface =
      is_moving(other) ? boundary_surface(other, a->position, a->radius, 0).velocity : ORIGIN;
  return dot(xy_of(closing) - surface, normal) < resting_speed_between(a, b);
}

// Removes a contact that has come apart.
HOT bool is_for_solver(const Body *a, const Body *b, Contact *contact, Nearness near) {
  if (RARELY(near.gap >= skin_of(a) + skin_of(b))) {
    remove_contact(contact);
    return false;
  }
  // One that only just touches may be an impact, which fell due at the very end of the last slice.
  bool bears = (contact->push > 0) | (near.gap < -ROUNDING);
  if (bears && a->flags & b->flags & PRESSED) return true;
  if ((a->flags | b->flags) & (INELASTIC | HELD)) return true;
  bool is_in_reach =
      bears || near.gap <= 0 ||
      (near.gap <= resting_speed_between(a, b) / SLICES_PER_SECOND && can_come_to_rest(a, b));
  return is_in_reach && is_resting(a, b, contact->other, near.normal);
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
    if (is_ring_boundary(by->other)) { // it may rise above its tangent
      Vec corner = body->position + near.normal * (body->radius + near.gap);
      height = lesser(height, boundary_nearness(by->other, corner, 0).gap);
    }
    if (height < SEAM && (near.gap == cover.gap ? contact > by : near.gap > cover.gap)) return true;
  }
  return false;
}

// For two bodies of any kind. One that hardly gives way becomes `b`.
INLINE void weigh(Island *island, Constraint *pair, bool is_loaded) {
  const Body *a = pair->a, *b = pair->b;
  // In a steady push, only a held body's width spreads the load.
  Vec inverses = {is_on_rim(a) ? 0 : inverse_mass_for(a, b, a->radius / b->radius),
                  is_on_rim(b) ? 0 : inverse_mass_for(b, a, b->radius / a->radius)};
  if (inverses[1] / (inverses[0] + inverses[1]) - 0.5 >= 0.5 - SLIGHT_SHARE) {
    *pair = (Constraint){b, a, {-pair->near.normal, pair->near.gap}, .load_time = pair->load_time};
    inverses = SHUFFLE(inverses, inverses, 1, 0);
  }
  if (is_on_rim(pair->b)) {
    pair->load_time *= (float)share_against_rim(pair->a, pair->b);
  } else {
    // Under a far heavier body, a light one counts for more at this contact. That would make
    // momentum and energy in a blow, so it is only for a steady load that a boundary takes.
    if (island->forced && island->braced && is_loaded) {
      inverses[1] = greater(inverses[1], inverses[0] / WIDEST_MASS_RATIO);
    }
    island->has_false_masses |=
        any(inverses != (Vec){pair->a->inverse_mass, pair->b->inverse_mass});
  }
  pair->share_b = inverses[1] / (inverses[0] + inverses[1]);
  pair->friction = friction_between(a, b);
}

// Returns its lane.
HOT int pack(const Island *island, Rack *rack, const Contact *contact, Constraint pair) {
  int a = member_of(pair.a), b = pair.a != pair.b ? member_of(pair.b) : GROUND;
  int index = take_lane(island, rack, member(a), member(b), pair.share_b);
  if (index == NO_LANE) return NO_LANE;
  Batch *batch = &batches[(unsigned)index / LANES];
  unsigned lane = (unsigned)index % LANES;
  LANE(batch->a, lane) = a;
  LANE(batch->b, lane) = b;
  LANE(batch->nx, lane) = (float)pair.near.normal[X];
  LANE(batch->ny, lane) = (float)pair.near.normal[Y];
  LANE(batch->gap, lane) = (float)pair.near.gap;
  LANE(batch->share_b, lane) = (float)pair.share_b;
  LANE(batch->friction, lane) = (float)pair.friction;
  LANE(batch->push, lane) = contact->push * pair.load_time;
  LANE(batch->rub, lane) = contact->rub * pair.load_time;
  return index;
}

INLINE int pack_pair(Island *island, Rack *rack, const Body *a, Contact *contact, float load_time) {
  const Body *b = body_with_id(contact->other);
  Nearness near = nearness_between(a, b);
  if (!is_for_solver(a, b, contact, near)) return NO_LANE;
  double share_b = b->inverse_mass / (a->inverse_mass + b->inverse_mass);
  bool is_usual = (fabs(share_b - 0.5) < 0.5 - SLIGHT_SHARE) & (a->flags & b->flags & AWAKE) &
                  !((a->flags | b->flags) & (HELD | WALKING | OWN_MATERIAL));
  Constraint pair = {a, b, near, share_b, world.friction, load_time};
  if (RARELY(!is_usual)) weigh(island, &pair, contact->push * load_time > 0);
  return pack(island, rack, contact, pair);
}

// The world's gravity soon drops a body off a curve. Its own pull can hold it there, and along a
// whole slice's tangent it would climb against that pull, and lose its speed. A face is not
// followed: at a seam, that would lead the body round the corner and into the next.
INLINE bool must_follow(const Body *body, int boundary) {
  return is_restless(boundary) || (body->flags & FORCED && is_obstacle(boundary) &&
                                   is_off_corner(&obstacle_at(boundary)->shape, body->position));
}

// `normals` is the sum of those of the body's boundaries so far.
static OUT_OF_LINE int pack_boundary(Island *island, Rack *rack, const Body *body, Contact *contact,
                                     float load_time, Vec *normals) {
  int boundary = contact->other;
  Nearness near = may_meet(body, boundary) ? nearness_to(body, boundary) : (Nearness){.gap = NEVER};
  bool is_solid = is_for_solver(body, body, contact, near) && !is_hidden(body, contact, near);
  if (is_solid) {
    island->has_crease |= dot(*normals, near.normal) > 0;
    *normals += near.normal;
  } else {
    // Rolling resistance goes by the last slice's loads, and a body may since have rolled on to the
    // next obstacle. So the one that bore it is packed once more, too far off to push.
    bool bore_it = contact->push > 0 && is_obstacle(boundary) && body->flags & PRESSED;
    if (!bore_it || near.gap == NEVER) return NO_LANE;
    near.gap = NEVER;
  }
  Constraint pair = {body, body, near, 0, boundary_friction(boundary, body), load_time};
  int index = pack(island, rack, contact, pair);
  if (index != NO_LANE && is_solid && must_follow(body, boundary)) {
    batches[index / LANES].b[index % LANES] = boundary;
    island->is_restless = true;
    if (is_moving(boundary)) island->driver = boundary;
  }
  return index;
}

// Enters the remembered loads in the members, as if a sub-step had just applied them.
static void preload(const Island *island) {
  Member *members = member(GROUND);
  for (int i = 0, count = batch_count(island); i < count; i++) {
    Batch *batch = batch_at(island, i);
    Ends a = ends_of(members, batch->a);
    bool names_boundaries = IS_FULL && i >= island->pair_batches;
    Ends b = ends_of(members, names_boundaries ? (QuadInt){GROUND} : batch->b);
    Quad grip = batch->friction * batch->push;
    batch->rub = quad_clamp(batch->rub, grip);
    apply_impulses(batch, a, b, batch->push, batch->rub);
    // A contact that slips does not roll: the resistance has only the grip that friction leaves.
    Quad brake = 2 * quad_min((float)world.rolling * batch->push, grip - quad_abs(batch->rub));
    Quad on_b = brake * batch->share_b, on_a = brake - on_b;
    for (int lane = 0; lane < LANES; lane++) {
      a.lane[lane]->brake += on_a[lane];
      b.lane[lane]->brake += on_b[lane];
    }
  }
}

void pack_contacts(Island *island, Purpose purpose) {
  island->pair_batches = island->boundary_batches = 0;
  // By the island's size and not by the world's capacity, which must decide nothing.
  island->batch_limit = (int)(BATCHES_PER_BODY * roster.count) + SPARE_BATCHES;
  Rack front = {&island->pair_batches, 0, 1, 0, {0}};
  Rack back = {&island->boundary_batches, island->batch_limit - 1, -1, 0, {0}};
  float load_time = purpose == FOR_THE_SLICE ? island->substep : 0;
  for (int index = 1; index <= roster.count; index++) {
    READ_AHEAD(index - 1, pairs);
    const Body *body = body_of(index);
    Vec normals = ORIGIN;
    for (unsigned places = places_in_island(body); places; places &= places - 1) {
      Contact *contact = &pairs_of(body)->own[__builtin_ctz(places)];
      int lane = RARELY(contact->other < 0)
                     ? pack_boundary(island, &back, body, contact, load_time, &normals)
                     : pack_pair(island, &front, body, contact, load_time);
      if (purpose == FOR_THE_SLICE && !island->is_fleeting) contact->lane = lane;
    }
  }
  for (int index = GROUND; index <= roster.count; index++) member(index)->brake = 0;
  if (purpose == FOR_THE_SLICE) preload(island);
}
