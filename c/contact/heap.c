// Each body of a heap glides at a velocity of its own. Those fill a disk evenly, so the heap grows
// as an even disk too, until it is thin enough for easing. No body need look at another, and one
// search serves all that it finds.
#include "contact/heap.h"

#include "contact/edit.h"
#include "contact/escape.h"
#include "contact/overlap.h"
#include "contact/pairs.h"
#include "contact/roster.h"
#include "space/grid.h"

// A goal that a hand or a walk has left there is no heading.
INLINE bool has_heading(const Body *body) {
  Vec heading = traits_of(body)->heading;
  return !is_zero(heading) && extent(heading) <= 1 && !(body->flags & (HELD | WALKING));
}

static bool lies_on(const Body *body, const Body *other) {
  Vec offset = other->position - body->position;
  double reach = body->radius + other->radius - DEEP * lesser(body->radius, other->radius);
  return dot(offset, offset) < square(reach);
}

// The area of those that it lies on, in units of its own.
static double depth_at(const Body *body, int found) {
  int64_t depth = 0; // in whole numbers, whose sum does not depend on their order
  for (int i = 0; i < found; i++) {
    const Body *other = found_body(i);
    if (lies_on(body, other))
      depth += nearest_whole(1024 * square(lesser(1, other->radius / body->radius)));
  }
  return (double)depth / 1024;
}

// Random points would clump. Multiples of the plastic number's inverse powers fill a square evenly,
// and its concentric squares become circles of equal density when slopes t become tan(t pi / 4).
static Vec heading_for(uint32_t id) {
  Vec point = ((Vec){(int32_t)(id * 0xC13FA9A9U), (int32_t)(id * 0x91E10DA5U)} + 0.5) / 0x1p31;
  Vec slopes = point / extent(point);
  Vec way = slopes * (PI / 4 + (1 - PI / 4) * slopes * slopes);
  return way * (extent(point) / length(way));
}

static bool may_scatter(const Body *body) {
  bool has_tried = has_heading(body) ? traits_of(body)->glide_left <= 0 : is_jammed(body);
  return !has_tried && !is_heaped(body) && !(body->flags & (HELD | WALKING));
}

// n bodies on one spot need a disk of sqrt(n) radii. One that has gone much further and is still in
// a heap has no room, which is for easing to deal with.
static void scatter(Body *body, double depth) {
  Traits *traits = traits_of(body);
  if (!has_heading(body)) {
    traits->heading = heading_for(body->id);
    traits->glide_left = (float)(HEAP_REACH * body->radius * sqrt(depth));
  }
  body_unsettle(body);
  remove_contacts_of(body);
  body->flags &= ~(PRESSED | INELASTIC | SUPPORTED);
  raise_flags(body, CROWDED | HEAPED);

  Vec heading = traits->heading;
  Vec place = slide_toward(body, body->position + heading * glide_of(body));
  traits->heading =
      vec_select((place - body->position) * heading > 0, heading, -heading); // a bounce
  traits->glide_left -= (float)glide_of(body);
  ease_to(body, place);
}

static void scatter_around(Body *body) {
  int found = grid_find_neighbours(body, 0);
  double depth = depth_at(body, found);
  bool was_heaped = has_heading(body);
  if (was_heaped && depth == 0) traits_of(body)->heading = ORIGIN;
  if (depth < (was_heaped ? THINNEST_HEAP : HEAP_DEPTH)) return;
  if (roster.sown <= EASED_CROWD || !may_scatter(body)) return;
  for (int i = 0; i < found; i++) {
    Body *other = found_body(i);
    // Those that a heap runs over stay out of it, or it could set a whole pile moving.
    bool belongs = depth >= HEAP_DEPTH || has_heading(other);
    if (belongs && lies_on(body, other) && may_scatter(other)) scatter(other, depth);
  }
  scatter(body, depth);
}

void scatter_heaps(void) {
  for (Body *seed = NULL; (seed = next_seed(seed));) {
    if (is_heaped(seed)) continue;
    if (has_heading(seed) || (roster.sown > EASED_CROWD && may_scatter(seed))) scatter_around(seed);
  }
}
