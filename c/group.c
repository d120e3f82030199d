// Finds a group's members and contacts, by flood fill.
#include "ease.h"
#include "grid.h"
#include "material.h"
#include "obstacle.h"
#include "sleep.h"
#include "solver.h"

#define STRAINED 0.08 // of the smaller radius

enum {
  OPEN_BATCHES = 8, // how far back a contact looks for a free lane
  MOST_FIXED = 8,   // walls and obstacles that one body is solved against
  MOST_BURIED = 8,  // contacts that a body deep in others adds; flight and easing mind the rest
};

// Returns the body's member number, which world.scratch holds by slot.
static int join(Group *group, Body *body) {
  if (!(body->flags & GROUPED)) {
    body->flags |= GROUPED;
    world.scratch[slot_of(body)] = group->end;
    member(group->end++)->slot = slot_of(body);
  }
  return world.scratch[slot_of(body)];
}

// A recent batch with a free lane and neither body, or else a new one, or NULL if there is no room.
static Batch *batch_for(Group *group, int a, int b) {
  int *count = b ? &group->pair_batches : &group->fixed_batches;
  ptrdiff_t direction = b ? 1 : -1;
  Batch *first = b ? solver.batches : solver.batches + batch_capacity() - 1;
  for (int i = *count > OPEN_BATCHES ? *count - OPEN_BATCHES : 0; i < *count; i++) {
    Batch *batch = first + direction * i;
    if (batch->a[3]) continue;
    QuadInt clash = (batch->a == a) | (batch->b == a);
    if (b) clash |= (batch->a == b) | (batch->b == b);
    if (!any((VecMask)clash)) return batch;
  }
  if (group->pair_batches + group->fixed_batches == batch_capacity()) return NULL;
  Batch *batch = first + direction * (*count)++;
  batch->a = batch->b = (QuadInt){0};
  batch->nx = batch->ny = batch->gap = batch->share_a = (Quad){0};
  batch->friction = batch->push = batch->rub = (Quad){0};
  return batch;
}

// `a` is the member that remembers the contact.
static void add_contact(Group *group, int a, int b, int other, Nearness near) {
  Batch *batch = batch_for(group, a, b);
  if (!batch) return;
  int lane = 0;
  while (batch->a[lane]) lane++;
  const Body *body = body_of(member(a));
  batch->a[lane] = a;
  batch->b[lane] = b;
  batch->other[lane] = other;
  batch->nx[lane] = (float)near.normal[X];
  batch->ny[lane] = (float)near.normal[Y];
  batch->gap[lane] = (float)near.gap;
  batch->friction[lane] = (float)friction_between(body, b ? body_of(member(b)) : NULL);

  const Memory *memory = &solver.memories[body->id];
  for (int i = 0; i < memory->count; i++) {
    if (memory->contacts[i].other != other) continue;
    batch->push[lane] = memory->contacts[i].push * solver.substep;
    batch->rub[lane] = memory->contacts[i].rub * solver.substep;
  }
}

// A fast approach is an impact, for flight to resolve exactly, unless flight has had its turn.
static bool is_contact(unsigned flags, double approach, double radius) {
  return flags & (HOT | HELD | SQUEEZED | CROWDED) || approach < resting_speed_for(radius);
}

// A slow hand that has just hit something looks further. Wedged between two things of which it knew
// only one, it would rush at the other in every slice.
static double margin_around(const Body *body) {
  double wide = lesser(body->radius / 2, 10);
  bool wary = (body->flags & (HELD | HOT)) == (HELD | HOT) && extent(body->velocity) < 60 * wide;
  return wary ? wide : touch_margin(body->radius);
}

static void add_pair_contacts(Group *group, int index) {
  Body *body = body_of(member(index));
  double margin = margin_around(body);
  bool wary = margin > touch_margin(body->radius);
  int found = grid_find_near(body->position, body->radius + margin);
  for (int i = 0, buried = 0; i < found; i++) {
    Body *other = found_body(i);
    int place = other->flags & GROUPED ? world.scratch[grid.found[i]] : INT32_MAX;
    if (place <= index && !(wary && place >= group->first && place < index)) continue;
    Vec offset = other->position - body->position;
    double distance = length(offset), smaller = lesser(body->radius, other->radius);
    Nearness near = {distance > 0 ? offset / distance : any_direction(body->id),
                     distance - body->radius - other->radius};
    double approach = dot(body->velocity - other->velocity, near.normal);
    // A near one is an earlier member's to add; a far one, only a wary hand's.
    if (near.gap > touch_margin(smaller) ? !wary : place < index) continue;
    if (!is_contact(body->flags | other->flags, approach, smaller)) continue;

    int other_index = join(group, other);
    group->strained |= -near.gap > STRAINED * smaller;
    if (-near.gap > allowed_overlap(smaller, true)) {
      raise_flags(body, CROWDED);
      raise_flags(other, CROWDED);
      if (++buried > MOST_BURIED && body->radius < 2 * other->radius) continue;
    }
    if (body->radius == other->radius ? body->id < other->id : body->radius < other->radius) {
      add_contact(group, index, other_index, other->id, near);
    } else {
      add_contact(group, other_index, index, body->id, (Nearness){-near.normal, near.gap});
    }
  }
}

typedef struct {
  Nearness near;
  int other;
} Touch;

// Returns the gap.
static double touch_with(Touch *touch, const Body *body, int other) {
  touch->near = fixed_nearness(other, body->position, body->radius);
  touch->other = other;
  return touch->near.gap;
}

// At the seam of two obstacles, the corner of the next lies in the surface of the first. Solved as
// a contact, with its slanted normal, it would be a bump.
static bool is_hidden(const Touch *touch, const Touch *by, double radius) {
  double height =
      radius + by->near.gap - (radius + touch->near.gap) * dot(touch->near.normal, by->near.normal);
  bool further = touch->near.gap == by->near.gap ? touch > by : touch->near.gap > by->near.gap;
  return further && height < 1e-3;
}

static void add_fixed_contacts(Group *group, int index) {
  const Body *body = body_of(member(index));
  double margin = margin_around(body);
  bool near_wall = !box_holds(box_grown(room_for(body->radius), -margin), body->position);
  if (!near_wall && obstacles.nodes == 0) return;

  Touch touches[MOST_FIXED];
  Box area = box_grown((Box){body->position, body->position}, body->radius + margin);
  int count = 0;
  for (int wall = BUNCE_LEFT; near_wall && wall <= BUNCE_BOTTOM; wall++) {
    count += touch_with(&touches[count], body, FIRST_WALL - wall) < margin;
  }
  for (int cursor = 0, id;
       count < MOST_FIXED && (id = next_obstacle(area, &cursor)) != NO_OBSTACLE;) {
    count += touch_with(&touches[count], body, FIRST_OBSTACLE - id) < margin;
  }

  for (const Touch *touch = touches; touch < touches + count; touch++) {
    bool wanted = is_contact(body->flags, dot(body->velocity, touch->near.normal), body->radius);
    for (int i = 0; i < count; i++) wanted &= !is_hidden(touch, &touches[i], body->radius);
    // Only rounding is pushed out here; a body that an obstacle has covered is for easing.
    Nearness near = {touch->near.normal, greater(touch->near.gap, -1e-3)};
    if (!wanted) continue;
    add_contact(group, index, 0, touch->other, near);
    group->bracing = box_joined(group->bracing, (Box){near.normal, near.normal});
  }
}

Group gather_group(Body *seed, int first, int64_t scan_limit) {
  Group group = {.first = first, .end = first};
  join(&group, seed);
  for (int index = first; index < group.end; index++) {
    Body *body = body_of(member(index));
    if (!(body->flags & AWAKE)) wake(body);
    if (grid.scanned < scan_limit) add_pair_contacts(&group, index);
    add_fixed_contacts(&group, index);
    group.flags |= body->flags;
  }
  group.loaded = has_gravity() || group.flags & HELD;
  return group;
}
