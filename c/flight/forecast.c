// Predicts one body's next impact.
//
// A pair need only be tested by whichever of the two changed course last, provided that the other
// can be found all along its own path; grid_follow sees to that.
#include "flight/forecast.h"

#include "flight/calendar.h"
#include "flight/search.h"
#include "flight/sieve.h"
#include "flight/tally.h"
#include "flight/trails.h"

// SIGHT_GROWTH to this power, in the smallest radii, spans the widest box.
enum { LONGEST_RANGE = 17 };

// Speed falls as 1 - k s, so it reaches the stop speed at s = (1 - stop speed / speed) / k.
static double time_to_stop(const Body *body) {
  if (is_pulled(body) || body->flags & STEERED || is_zero(body->velocity)) return NEVER;
  return (1 - world.stop_speed / length(body->velocity)) / world.drag;
}

// A fast body looks only so far ahead, for other bodies.
INLINE void limit_sight(Meeting *next, const Body *body, double now) {
  double sight = SIGHT * body->radius;
  for (int range = 0; range < tallies.ranges[body->id]; range++) sight *= SIGHT_GROWTH;
  double speed = extent(body->velocity);
  if (speed * (next->time - now) > sight && world.slots > FEW_BODIES) {
    *next = (Meeting){lesser(next->time, now + sight / speed), LOOK_AGAIN};
  }
}

// The box round a long, slanted path may hold every obstacle. So this looks a short way, and then
// twice as far each time. A meeting at the end of a look waits for the next, since rounding may
// have kept an obstacle with the same time out of the box.
static OUT_OF_LINE void meet_obstacles_outward(Meeting *next, const Body *body, double now,
                                               double least_speed) {
  double look = FIRST_LOOK * body->radius / extent(body->velocity);
  for (; now + 2 * look < next->time; look *= 2) {
    Meeting met = {now + look, NOTHING};
    meet_obstacles(&met, body, filter_of(body), last_bent(body), now, least_speed);
    if (met.time < now + 0.99 * look) {
      *next = met;
      return;
    }
  }
  meet_obstacles(next, body, filter_of(body), last_bent(body), now, least_speed);
}

// What will end a body's path if it meets no other body. A plain one is short, and meets no wall.
HOT Meeting end_of_path(const Body *body, double now, bool plain) {
  Meeting next = {leg_end(), NOTHING};
  double stop = world.drag > 0 ? greater(now, time_to_stop(body)) : NEVER;
  if (stop < next.time) next = (Meeting){stop, COME_TO_REST};

  double least_speed = body->flags & PRESSED ? LEAST_SOLVED_SPEED : LEAST_SPEED;
  if (!plain) {
    if (!is_shoved(body)) limit_sight(&next, body, now);
    meet_walls(&next, body, least_speed);
  }
  // From the start of the path, an obstacle's time does not depend on when it is asked for.
  if (!plain && has_many_obstacles()) {
    meet_obstacles_outward(&next, body, now, least_speed);
  } else if (plain ? may_reach_obstacle(slot_of(body)) : tree.count > 0) {
    meet_obstacles(&next, body, filter_of(body), last_bent(body), now, least_speed);
  }
  return (Meeting){greater(now, next.time), next.other};
}

// Whether a body is sorted, and sure to stay in its loose cell unless something turns it.
INLINE bool has_plain_path(const Body *body) {
  return !strays(tier_of(body), body) && body->tier < SORTED_TIERS;
}

// A fast body looks further ahead after each look that found its surroundings empty.
static void adjust_range(uint8_t *range, int other, int64_t scanned) {
  if (scanned > EMPTY_SCAN) {
    *range -= *range > 0;
  } else if (other == LOOK_AGAIN && *range < LONGEST_RANGE) {
    ++*range;
  }
}

// Whether it has left its cell within the leg, and is no bullet: shorter legs could keep it in.
INLINE bool was_sent_astray(const Body *body, double now) {
  return body->tier >= SORTED_TIERS && now > leg_start() &&
         extent(body->velocity) * world.slice.span < BULLET_LEGS * 2 * body->radius;
}

OUT_OF_LINE bool forecast_stop(int slot, double now) {
  Meeting stop = end_of_path(&world.bodies[slot], now, true);
  if (stop.other == NOTHING) return false;
  if (IS_FULL) calendar_add(slot, (Meeting){stop.time, stop.other});
  return true;
}

// Any body, plain or not.
static APART void forecast_any(int slot, double now, Sketch sketch, bool plain) {
  Body *body = &world.bodies[slot];
  Meeting next = {leg_end(), NOTHING};
  if (!plain || has_stops()) next = end_of_path(body, now, plain);
  int64_t scanned = grid.scanned++;
  if (!is_heaped(body) && !is_shoved(body)) next = search(slot, now, sketch, next, plain);
  if (!plain) {
    grid_follow(body, position_at(body, now), position_at(body, next.time));
    if (IS_FULL) grid.strays += was_sent_astray(body, now);
    adjust_range(&tallies.ranges[body->id], next.other, grid.scanned - scanned);
  }
  if (leaves_trail(body)) leave_trail(slot, swept_by(body, now, next.time));
  if (next.other != NOTHING) calendar_add(slot, next);
}

OUT_OF_LINE Sketch forecast_hidden(int slot, double now) {
  const Body *body = &world.bodies[slot];
  Sketch sketch = sketch_of(body);
  bool plain = has_plain_path(body);
  if (IS_FULL && plain && body->tier == trails.tier && !(body->flags & (FILTERED | HEAPED))) {
    grid.scanned++;
    search_from_home(slot, now, sketch);
    if (may_stop(slot)) forecast_stop(slot, now);
  } else {
    forecast_any(slot, now, sketch, plain);
  }
  return sketch;
}

OUT_OF_LINE void forecast(int slot, double now) {
  hide(slot);
  world.sketches[slot] = forecast_hidden(slot, now);
}
