#include "contact/escape.h"

#include "space/boundary.h"
#include "space/grid.h"
#include "space/tree.h"

enum { DIRECTIONS = 16 };

// Moves a probe out of the boundary that it is deepest in, and returns that depth. A tie goes by
// name, since the order of a search depends on how the tree was built.
static double push_probe_out(Body *probe) {
  Vec push = ORIGIN;
  double deepest = 0;
  int chosen = 0;
  for (int cursor = 0, boundary; (boundary = next_boundary(probe, 0, &cursor)) != NOTHING;) {
    Nearness near = boundary_nearness(boundary, probe->position, probe->radius);
    if (-near.gap < deepest || (-near.gap == deepest && boundary < chosen)) continue;
    chosen = boundary;
    deepest = -near.gap;
    push = near.normal * near.gap;
  }
  probe->position = vec_clamp(probe->position + push, room_for(probe->radius));
  return deepest;
}

static Body probe_at(const Body *body, Vec place) {
  return (Body){.position = vec_clamp(place, room_for(body->radius)),
                .radius = body->radius,
                .id = body->id,
                .flags = body->flags & FILTERED};
}

// Whether a few pushes bring a probe to an open place.
static bool comes_clear(Body *probe) {
  for (int push = 0; push <= ESCAPE_PUSHES; push++) {
    if (push_probe_out(probe) < SLOP * probe->radius) return true;
  }
  return false;
}

// In a narrow wedge, pushes go to and fro and gain little. But every second one ends on the same
// jaw, so two of them show the way along it. Within a diameter, that is nearer than through a jaw.
static bool slides_clear(const Body *body, Body *probe) {
  Vec start = probe->position;
  push_probe_out(probe);
  push_probe_out(probe);
  for (Vec way = probe->position - start; within(extent(way), ROUNDING, 2 * body->radius);
       way *= 2) {
    *probe = probe_at(body, start + way);
    if (push_probe_out(probe) < SLOP * body->radius) return true;
  }
  return false;
}

// The nearest open place on rings that grow until they leave the box.
static bool find_open_place(const Body *body, Body *probe) {
  const Vec turn = {0.9238795325112867, 0.3826834323650898}; // a sixteenth, as a complex number
  for (Vec way = {0, -SHALLOW * body->radius}; extent(way) < extent(world.size);
       way *= RING_GROWTH) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
      *probe = probe_at(body, body->position + way);
      if (push_probe_out(probe) < SLOP * body->radius) return true;
      way = turned(turn, way);
    }
  }
  return false;
}

// The nearest way, unless that leads into a wall or another obstacle, as between the rows of a
// list. A hand then knows best where it wants the body.
static bool find_way_out(const Body *body, Body *probe) {
  if (body->flags & TRAPPED) return false; // nothing around it has changed since it last looked
  return comes_clear(probe) || slides_clear(body, probe) ||
         (!(body->flags & HELD) && find_open_place(body, probe));
}

Vec step_out_of_obstacles(Body *body) {
  Body probe = probe_at(body, body->position);
  if (tree.count == 0 || push_probe_out(&probe) < (body->flags & PRESSED ? SEAM : ROUNDING)) {
    body->flags &= ~(COVERED | TRAPPED);
    return body->position;
  }
  if (!find_way_out(body, &probe)) {
    raise_flags(body, COVERED | TRAPPED);
    return body->position;
  }
  Vec way = probe.position - body->position;
  double stride = SHALLOW * body->radius + ESCAPE_SHARE * length(way);
  body->flags &= ~COVERED;
  if (length(way) <= stride) return probe.position;
  raise_flags(body, COVERED | INELASTIC); // between two obstacles it would bounce without end
  return body->position + limit_length(way, stride);
}

Vec slide_toward(const Body *body, Vec place) {
  Body probe = probe_at(body, place);
  if (tree.count == 0 || body->flags & TRAPPED) return probe.position;
  if (body->flags & COVERED) return body->position; // or a crowd could keep it inside for good
  Vec move = limit_length(probe.position - body->position, SHALLOW * body->radius);
  probe.position = body->position + move;
  return comes_clear(&probe) ? probe.position : body->position;
}

void ease_to(Body *body, Vec place) {
  if (is_zero(place - body->position)) return;
  body->position = place;
  grid_follow(body, place, place);
  traits_of(body)->leeway = 0;
  world.exact = false;
}
