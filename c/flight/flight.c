// The event loop.
#include "flight/flight.h"

#include "contact/areas.h"
#include "contact/sleep.h"
#include "flight/calendar.h"
#include "flight/forecast.h"
#include "flight/pair.h"
#include "flight/search.h"
#include "flight/sieve.h"
#include "flight/tally.h"

Leg leg;

enum { ON_PATHS = BUNCE_WATCH_SENSORS | BUNCE_WATCH_LEAVING };

// Those that were resting stay put for the rest of the slice, unless something hits them.
static OUT_OF_LINE void wake_in_flight(Body *sleeper) {
  int first = world.awake_count;
  wake(sleeper);
  for (int i = first; i < world.awake_count; i++) {
    calendar_admit(world.awake[i]);
    if (is_pulled(awake_body(i)) || awake_body(i)->flags & HELD) steer(awake_body(i), ORIGIN);
  }
}

// `bent` is when its path last changed.
INLINE void count_impact(Body *body, double bent) {
  if (RARELY(tree.count > 0) || is_watched(ON_PATHS)) tallies.bent[body->id] = bent;
  body->impacts += body->impacts < GIANT_IMPACTS;
}

// Forecasts that name this body are now out of date; each finds that out when it falls due.
HOT void note_change(int slot, double now) {
  agenda_of(slot)->changed = ++calendar.changes;
  count_impact(&world.bodies[slot], now);
}

HOT bool is_busy(const Body *body) { return body && body->impacts >= BUSY_IMPACTS; }

INLINE bool has_no_end(const Body *body) {
  return body && RARELY(body->strikes >= STRIKES_TO_HALT);
}

// Takes one unit from the step's budget, unless that is spent.
INLINE bool can_afford(const Body *body, const Body *partner) {
  if (RARELY(world.work_left <= world.work_reserved) &&
      (world.work_left <= 0 || is_busy(body) || is_busy(partner))) {
    return false;
  }
  world.work_left--;
  return true;
}

static OUT_OF_LINE void give_up_on(Body *body, int other, double now) {
  if (!body) return;
  bool pushed = other < 0 && other > COME_TO_REST && (is_moving(other) || is_shoved(body));
  if (pushed && body->strikes != CRUSHED) {
    shove(body, other, now);
    return;
  }
  halt(body, now);
  if (is_busy(body)) raise_flags(body, INELASTIC);
}

static OUT_OF_LINE void watch_until(const Body *body, double now) {
  if (!body) return;
  double since = last_bent(body);
  if (since < leg_start() || !has_kept_away(body)) watch_sensors(body, since, now);
  watch_entry(body, since, now);
}

// Forecasts again for the hidden partner of an impact, and returns its new sketch.
INLINE Sketch follow_partner(int slot, Vec old_path, double now) {
  Body *body = &world.bodies[slot];
  if (warns_others(body) && is_zero(body->velocity - old_path)) {
    count_impact(body, last_bent(body)); // its path is as it was
    return sketch_of(body);
  }
  calendar_cancel(slot);
  note_change(slot, now);
  return forecast_hidden(slot, now);
}

// Resolves what a forecast named, and files the next for each body that it changed.
INLINE void happen(int slot, int other, double now) {
  Body *body = &world.bodies[slot], *partner = other >= 0 ? &world.bodies[other] : NULL;
  if (partner && RARELY(!(partner->flags & AWAKE))) wake_in_flight(partner);
  Vec partners_path = partner ? partner->velocity : ORIGIN;
  // When a body looks again depends on the grid, so that is no time to halt it for its strikes.
  bool is_endless = (has_no_end(body) || has_no_end(partner)) && other != LOOK_AGAIN;
  bool affordable = RARELY(other == COME_TO_REST) || (!is_endless && can_afford(body, partner));
  if (RARELY(other == LOOK_AGAIN) && affordable) {
    forecast(slot, now);
    return;
  }
  hide(slot);
  if (partner) hide(other);
  if (is_watched(ON_PATHS)) {
    bool leads = !partner || body->id < partner->id; // as for the impact below
    watch_until(leads ? body : partner, now);
    watch_until(leads ? partner : body, now);
  }
  if (RARELY(other == COME_TO_REST)) {
    bend_path(body, -body->velocity, now);
  } else if (RARELY(!affordable)) {
    give_up_on(body, other, now);
    give_up_on(partner, slot, now);
  } else {
    // The lower id goes first, so that it is the same impact whichever of them foresaw it. That is
    // a toss of a coin, which a branch would lose half of the time.
    int shift = (other - slot) * (partner && partner->id < body->id);
    collide(body + shift, other - shift, now);
  }
  note_change(slot, now);
  Sketch withheld = partner ? follow_partner(other, partners_path, now) : 0;
  // The pair is left to this body's search. Nearly always they have parted, and it need not look.
  bool parted = IS_FULL && partner && !is_closing(body, partner, now);
  if (partner && !parted) world.sketches[other] = withheld;
  world.sketches[slot] = forecast_hidden(slot, now);
  if (parted) world.sketches[other] = withheld;
}

// Returns the time reached. The searches of all legs share one limit.
static double run_calendar(int64_t *scan_limit) {
  double now = leg_start();
  leg.per_time = 1 / greater(leg_end() - now, 1e-100);
  leg.travel_scale = (leg_end() - now) * grid.units_per_px;
  calendar_open();
  launch(*scan_limit);
  bool is_first = now == 0;
  if (is_first && grid.scanned < *scan_limit) {
    *scan_limit += SCANS_PER_SEARCH * (int64_t)world.work_left;
  }

  while (grid.scanned < *scan_limit) {
    const Forecast *due = calendar_next();
    if (!due) return leg_end();
    int slot = due->slot, other = due->other;
    now = due->time;
    bool outdated =
        other >= 0 && world.bodies[other].flags & AWAKE && agenda_of(other)->changed > due->made;
    if (outdated) {
      forecast(slot, now);
    } else {
      happen(slot, other, now);
    }
  }
  world.exact = false;
  return now;
}

// Gravity bends every free path alike, so the chords of two arcs meet just when the arcs do.
static void start_falling(void) {
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if (!(body->flags & STEERED)) body->velocity += pull_on(body) * world.slice.lead;
  }
}

// Returns the time reached.
static double fly_legs(int64_t *scan_limit) {
  leg.end = 0;
  grid.strays = 0;
  for (int number = 1;; number++) {
    leg.start = leg.end;
    leg.end = world.slice.span * lesser(1, number / (grid.legs - LAST_LEG_LACK));
    if (number > 1) grid_sort(leg.start);
    double time = run_calendar(scan_limit);
    if (time < leg.end || number >= grid.legs) return time;
  }
}

// When the search has been given up, a body stays where it is. But the slice goes on for a moving
// obstacle, which must not leave it behind. So it is halted, as for meeting NOTHING, and then only
// shoved. That ends, since a body that is crushed and halted meets nothing more.
static void wait_out(Body *body, double now) {
  Meeting next = {now, NOTHING};
  do {
    if (is_watched(ON_PATHS)) watch_until(body, now);
    give_up_on(body, next.other, now);
    count_impact(body, now);
    next = (Meeting){world.slice.span, NOTHING};
    meet_walls(&next, body, LEAST_SOLVED_SPEED);
    meet_obstacles(&next, body, filter_of(body), now, now, LEAST_SOLVED_SPEED);
    double until = greater(now, next.time);
    grid_follow(body, position_at(body, now), position_at(body, until));
    now = until;
  } while (next.other != NOTHING);
}

APART double fly(void) {
  tallies_open();
  if (has_gravity() || world.awake_flags & FORCED) start_falling();
  int64_t scan_limit = grid.scanned + scan_allowance(4.0 * world.awake_count * leg_count());
  double time = IS_FULL ? fly_legs(&scan_limit) : run_calendar(&scan_limit);
  if (has_movers() && time < world.slice.span) {
    for (int i = 0; i < world.awake_count; i++) wait_out(awake_body(i), time);
    time = world.slice.span;
  }
  for (int id = 0; is_watched(ON_PATHS) && id < world.ids.rows; id++) {
    if (!ids_has(&world.ids, id)) continue;
    if (!is_watched(BUNCE_WATCH_SENSORS) && has_bit(notices.entered, id)) continue;
    const Body *body = body_with_id(id);
    bool is_due = notices.looks_at_sleepers || has_bit(notices.due_bodies, id);
    if (body->flags & AWAKE || is_due) watch_until(body, time);
  }
  return time;
}
