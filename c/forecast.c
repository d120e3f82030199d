// Predicts one body's next impact.
//
// A pair need only be tested by whichever of the two changed course last, provided that the other
// can be found all along its own path; grid_follow sees to that.
#include "calendar.h"
#include "flight.h"
#include "material.h"
#include "obstacle.h"

#define LEAST_SPEED 1e-8        // px/s: closing more slowly than this is rounding
#define LEAST_SOLVED_SPEED 1e-3 // the same for a path from the solver, which works in floats
#define BURIED 0.6              // of the smaller radius: such an overlap is left to easing

// A fast body looks ahead 4 radii, times 4 for each look that found its surroundings empty.
enum { EMPTY_SCAN = 48, MOST_DARING = 20, FEW_BODIES = 32 };

typedef struct {
  const Body *body;
  Vec position, velocity;
  double now;
  int below;
  Meeting next;
} Lookout;

static OUT_OF_LINE double time_to_body(const Body *body, const Body *other, double now) {
  Vec offset = other->position - body->position, closing = body->velocity - other->velocity;
  double reach = body->radius + other->radius, least_speed = LEAST_SPEED;
  if (RARELY((body->flags | other->flags) & (SOFT | CROWDED))) {
    double smaller = lesser(body->radius, other->radius);
    Vec apart = offset - closing * now;
    if (dot(apart, apart) < square(reach - BURIED * smaller)) return NEVER;
    // A sleeper must be woken, and a walker must notice, however gently they are touched.
    unsigned either = body->flags | other->flags;
    if (either & SOFT && other->flags & AWAKE && !(either & WALKING)) {
      least_speed = resting_speed_for(smaller);
    }
  }
  return time_to_touch(offset, closing, reach, now, least_speed);
}

// Sifts two bodies at a time. With d the offset and w the closing velocity, the pair must approach,
// d . w > 0, and the quadratic without its t^2 term must reach zero in the time left. Reading one
// body too many does no harm: any body is a fair candidate.
INLINE void look_at(void *context, int first, int end, int tier, int row) {
  (void)row;
  Lookout *look = context;
  if (tier < SORTED_TIERS && end > look->below) end = look->below;
  for (int slot = first; slot < end; slot += 2) {
    const Body *pair = &world.bodies[slot];
    Vec d0 = position_at(&pair[0], look->now) - look->position;
    Vec d1 = position_at(&pair[1], look->now) - look->position;
    Vec dw0 = d0 * (look->velocity - pair[0].velocity), dd0 = d0 * d0;
    Vec dw1 = d1 * (look->velocity - pair[1].velocity), dd1 = d1 * d1;
    Vec approach = SHUFFLE(dw0, dw1, 0, 2) + SHUFFLE(dw0, dw1, 1, 3);
    Vec distance2 = SHUFFLE(dd0, dd1, 0, 2) + SHUFFLE(dd0, dd1, 1, 3);
    Vec reach = (Vec){pair[0].radius, pair[1].radius} + look->body->radius;
    VecMask may_meet = (approach > 0) & (distance2 - reach * reach <=
                                         approach * (2 * (look->next.time - look->now)));
    if (!any(may_meet)) continue;
    for (int lane = !may_meet[0]; lane <= !!may_meet[1]; lane++) {
      if (slot + lane >= world.slots) break;
      double time = time_to_body(look->body, &pair[lane], look->now);
      if (time < look->next.time) look->next = (Meeting){time, slot + lane};
    }
  }
}

// Speed falls as 1 - k s, so it reaches STOP_SPEED at s = (1 - STOP_SPEED / speed) / k.
static Meeting stop_by_drag(Meeting next, const Body *body, double now) {
  if (has_gravity() || body->flags & STEERED || is_zero(body->velocity)) return next;
  double time = greater(now, (1 - STOP_SPEED / length(body->velocity)) / world.drag);
  return time < next.time ? (Meeting){time, COME_TO_REST} : next;
}

void forecast(int slot, double now, int below) {
  Body *body = &world.bodies[slot];
  Forecast *filed = forecast_of(slot);
  Vec position = position_at(body, now);
  Meeting next = {world.slice.span, NOTHING};

  if (world.drag > 0) next = stop_by_drag(next, body, now);
  double speed = extent(body->velocity), sight = 4 * body->radius;
  if (RARELY(speed * (next.time - now) > sight) && world.slots > FEW_BODIES) {
    double time = now + sight * (double)((uint64_t)1 << 2 * filed->daring) / speed;
    if (time < next.time) next = (Meeting){time, LOOK_AGAIN};
  }
  if (obstacles.nodes > 0 || !box_holds(room_for(body->radius), position_at(body, next.time))) {
    double least_speed = body->flags & PRESSED ? LEAST_SOLVED_SPEED : LEAST_SPEED;
    next = meet_fixed(next, body->position, body->velocity, body->radius, now, least_speed);
  }

  Lookout look = {body, position, body->velocity, now, below, next};
  Box swept = box_grown(box_between(position, position_at(body, next.time)), body->radius);
  int scanned = grid_visit(swept, look_at, &look);
  next = look.next;
  grid_follow(body, position, position_at(body, next.time));

  if (next.other == NOTHING) return;
  if (RARELY(next.other == LOOK_AGAIN || filed->daring > 0)) {
    if (scanned > EMPTY_SCAN) {
      filed->daring -= filed->daring > 0;
    } else if (next.other == LOOK_AGAIN && filed->daring < MOST_DARING) {
      filed->daring++;
    }
  }
  filed->time = next.time;
  filed->other = next.other;
  filed->made = calendar.changes;
  calendar_add(slot);
}
