// Predicts one body's next impact.
//
// A pair need only be tested by whichever of the two changed course last, provided that the other
// can be found all along its own path; grid_follow sees to that.
#include "flight/forecast.h"

#include "flight/calendar.h"
#include "flight/sieve.h"
#include "flight/trails.h"
#include "world/material.h"

enum {
  LONGEST_RANGE = 17
}; // SIGHT_GROWTH to this power, in the smallest radii, spans the widest box

static OUT_OF_LINE double time_to_closing_body(const Body *body, const Body *other, double now) {
  Vec offset = other->position - body->position, closing = body->velocity - other->velocity;
  double reach = body->radius + other->radius, least_speed = LEAST_SPEED;
  if (RARELY((body->flags | other->flags) & (CONSTRAINED | CROWDED | FILTERED))) {
    if (!may_meet(body, other->id) || is_shoved(body) || is_shoved(other)) return NEVER;
    double smaller = lesser(body->radius, other->radius);
    Vec apart = offset - closing * now;
    if (dot(apart, apart) < square(reach - BURIED * smaller)) return NEVER;
    // What two pressed bodies do slowly is left to the solver, which has both in the next slice.
    if (body->flags & other->flags & PRESSED) {
      double drift = PATH_ERROR / 2 * extent(body->velocity + other->velocity);
      least_speed =
          greater(resting_speed_between(body, other), lesser(drift, FASTEST_SINKING * smaller));
    }
  }
  return time_to_touch(offset, closing, reach, now, least_speed);
}

// Most pairs in a pile fail this, with no other branch taken. Two circles never close faster than
// they do now. A removed body is at NaN, and fails it too.
INLINE bool is_closing(const Body *body, const Body *other, double now) {
  Vec closing = body->velocity - other->velocity,
      apart = other->position - body->position - closing * now;
  double resting =
      lesser(world.slice.resting_speed, RESTING_RADII * lesser(body->radius, other->radius));
  double share = body->flags & other->flags & PRESSED ? 0.99 : 0;
  return dot(apart, closing) > share * resting * (body->radius + other->radius);
}

double time_to_body(const Body *body, const Body *other, double now) {
  return is_closing(body, other, now) ? time_to_closing_body(body, other, now) : NEVER;
}

INLINE Sieve sieve_for(int slot, float reach2, double now, double until) {
  return (Sieve){world.sketches[slot], all((float)now), all((float)(2 * (until - now))),
                 all(reach2)};
}

typedef struct {
  const Body *body;
  double now;
  Meeting next;
} Lookout;

static OUT_OF_LINE void consider_closing(Lookout *look, int other) {
  Meeting meeting = {time_to_closing_body(look->body, &world.bodies[other], look->now), other};
  if (!is_sooner(look->body, meeting, look->next)) return;
  if (warns_others(look->body) && (world.bodies[other].flags & (AWAKE | HELD)) == AWAKE) {
    calendar_add(other, (Meeting){meeting.time, slot_of(look->body)});
  } else {
    look->next = meeting;
  }
}

INLINE void consider(Lookout *look, int other) {
  if (is_closing(look->body, &world.bodies[other], look->now)) consider_closing(look, other);
}

// Sifts up to 32 before it looks at any, since each loop over those that pass costs a branch that
// cannot be foreseen.
INLINE void look_along(Lookout *look, const Sieve *sieve, int first, int end) {
  for (; first < end; first += 32) {
    int count = end - first < 32 ? end - first : 32;
    uint32_t passed = 0;
    for (int i = 0; i < count; i += 4)
      passed |= sift(sieve, &world.sketches[first + i], false) << i;
    for (passed &= UINT32_MAX >> (32 - count); passed; passed &= passed - 1) {
      consider(look, first + __builtin_ctz(passed));
    }
  }
}

// The general search's visitor.
static OUT_OF_LINE void look_at(void *context, const Run *run) {
  Lookout *look = context;
  float reach2 = sieve_reach2(look->body->radius + grid.tiers[run->tier].radius);
  Sieve sieve = sieve_for(slot_of(look->body), reach2, look->now, look->next.time);
  if (!is_listed(run)) {
    look_along(look, &sieve, run->first, run->end);
    return;
  }
  const Quad *sketches = world.sketches;
  for (const int32_t *slots = run->list + run->first, *end = run->list + run->end; slots < end;
       slots += 4) {
    Quad paths[4] = {sketches[slots[0]], sketches[slots[1]], sketches[slots[2]],
                     sketches[slots[3]]};
    for (unsigned passed = sift(&sieve, paths, false); passed; passed &= passed - 1) {
      if (slots + __builtin_ctz(passed) < end) consider(look, slots[__builtin_ctz(passed)]);
    }
  }
}

// Four bodies of a run, but for the one that is looking and its partner.
INLINE unsigned sift_run(const Sieve *sieve, const int32_t *run, int skipped, int slot,
                         int partner) {
  QuadInt slots = run[0] + skipped + (QuadInt){0, 1, 2, 3};
  unsigned wanted = lane_bits((slots != slot) & (slots != partner) & (slots < run[RUN_CELLS]));
  return sift(sieve, &world.sketches[run[0] + skipped], false) & wanted;
}

// The quick search, for a sorted body in its loose cell: the three runs around its cell. Each
// nearly always fits in one sift, or in a pile two. Returns false, having done nothing, where a run
// wraps round the table.
INLINE bool look_around(Lookout *look, int slot, int partner) {
  const Body *body = look->body;
  const Tier *tier = tier_of(body);
  Sieve sieve = sieve_for(slot, tier->reach2, look->now, look->next.time);
  uint32_t key = key_of_first_run(tier, body->cell);
  const int32_t *runs[3];
  unsigned passed = 0;
  int longest = 0;
#pragma GCC unroll 3
  for (int row = 0; row < 3; row++, key += tier->row_stride) {
    if (RARELY((key & tier->mask) + RUN_CELLS > tier->mask)) return false;
    const int32_t *run = runs[row] = &tier->starts[key & tier->mask];
    passed |= sift_run(&sieve, run, 0, slot, partner) << 8 * row;
    if (run[RUN_CELLS] - run[0] > longest) longest = run[RUN_CELLS] - run[0];
  }
  if (RARELY(longest > 4)) {
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
      passed |= sift_run(&sieve, runs[row], 4, slot, partner) << (8 * row + 4);
    }
  }
  for (; passed; passed &= passed - 1) {
    unsigned bit = __builtin_ctz(passed);
    consider(look, *runs[bit / 8] + (int)(bit % 8));
  }
  for (int row = 0; RARELY(longest > 8) && row < 3; row++) {
    look_along(look, &sieve, runs[row][0] + 8, runs[row][RUN_CELLS]);
  }
  return true;
}

// Speed falls as 1 - k s, so it reaches the stop speed at s = (1 - stop speed / speed) / k.
static double time_to_stop(const Body *body) {
  if (is_pulled(body) || body->flags & STEERED || is_zero(body->velocity)) return NEVER;
  return (1 - world.stop_speed / length(body->velocity)) / world.drag;
}

// What will end a body's path if it meets no other body.
static OUT_OF_LINE Meeting end_of_path(const Body *body, double now) {
  Meeting next = {world.slice.span, NOTHING};
  double stop = world.drag > 0 ? greater(now, time_to_stop(body)) : NEVER;
  if (stop < next.time) next = (Meeting){stop, COME_TO_REST};

  const Forecast *filed = forecast_of(slot_of(body));
  double sight = SIGHT * body->radius;
  for (int range = 0; range < filed->range; range++) sight *= SIGHT_GROWTH;
  double speed = extent(body->velocity);
  if (speed * (next.time - now) > sight && world.slots > FEW_BODIES) {
    next = (Meeting){lesser(next.time, now + sight / speed), LOOK_AGAIN};
  }
  double least_speed = body->flags & PRESSED ? LEAST_SOLVED_SPEED : LEAST_SPEED;
  // Measured from the start of the path, an obstacle's time does not depend on when it is asked
  // for.
  next =
      meet_boundary(next, body, filter_of(body), tree.count > 0 ? last_bent(body) : 0, least_speed);
  next.time = greater(now, next.time);
  return next;
}

OUT_OF_LINE bool may_stop_short(const Body *body, double now) {
  if (world.drag > 0 && time_to_stop(body) < world.slice.span) return true;
  int cursor = 0;
  return tree.count > 0 &&
         next_obstacle(swept_by(body, now, world.slice.span), &cursor) != NO_OBSTACLE;
}

// Whether a body is sorted, and sure to end the slice in its loose cell unless another body stops
// it.
INLINE bool has_plain_path(const Body *body, double now) {
  if (strays(tier_of(body), body) || body->tier >= SORTED_TIERS) return false;
  return !(has_stops() && may_stop_short(body, now));
}

// A fast body looks further ahead after each look that found its surroundings empty.
static void adjust_range(Forecast *filed, int other, int64_t scanned) {
  if (scanned > EMPTY_SCAN) {
    filed->range -= filed->range > 0;
  } else if (other == LOOK_AGAIN && filed->range < LONGEST_RANGE) {
    filed->range++;
  }
}

OUT_OF_LINE void forecast(int slot, double now, int partner) {
  Body *body = &world.bodies[slot];
  Lookout look = {body, now, {world.slice.span, NOTHING}};
  bool plain = has_plain_path(body, now);
  if (!plain) look.next = end_of_path(body, now);
  bool searches = !is_heaped(body),
       quick = IS_FULL && plain && searches && look_around(&look, slot, partner);
  int64_t scanned = grid.scanned++;
  if (searches && !(quick && is_off_the_trails(body))) {
    grid_visit(swept_by(body, now, look.next.time), quick ? body->tier : UNLISTED, look_at, &look);
  }
  if (!plain) {
    grid_follow(body, position_at(body, now), position_at(body, look.next.time));
    adjust_range(forecast_of(slot), look.next.other, grid.scanned - scanned);
  }
  if (leaves_trail(body)) leave_trail(swept_by(body, now, look.next.time));
  if (look.next.other != NOTHING) calendar_add(slot, look.next);
}
