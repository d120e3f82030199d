// The event loop.
#include "flight.h"

#include "calendar.h"
#include "forecast.h"
#include "sieve.h"
#include "sleep.h"

enum {
  STRIKES_TO_JAM = 250,
  IMPACTS_TO_SUSPECT = 8, // over budget, a body with this many is taken to be the cause
  SCANS_PER_IMPACT = 64,  // generous: a gas needs about 20
};

// Those that were resting stay put for the rest of the slice, unless something hits them.
static OUT_OF_LINE void wake_in_flight(Body *sleeper) {
  int first = world.awake_count;
  wake(sleeper);
  for (int i = first; i < world.awake_count; i++) {
    calendar_admit(world.awake[i]);
    if (has_gravity() || awake_body(i)->flags & HELD) steer(awake_body(i), ORIGIN);
  }
}

INLINE void stop_path(Body *body, double now) {
  body->position = position_at(body, now);
  body->velocity = ORIGIN;
}

// Over budget, a body waits out the slice and keeps its velocity. In a jam, it loses that too.
static OUT_OF_LINE void halt(Body *body, double now, bool jammed) {
  steer(body, jammed ? ORIGIN : true_velocity_at(body, now));
  stop_path(body, now);
  if (jammed || forecast_of(slot_of(body))->impacts >= IMPACTS_TO_SUSPECT) raise_flags(body, HOT);
  world.exact = false;
}

// Forecasts that name this body are now out of date; each finds that out when it falls due.
INLINE void note_change(int slot) {
  Forecast *filed = forecast_of(slot);
  world.sketches[slot] = sketch_of(&world.bodies[slot]);
  filed->changed = ++calendar.changes;
  filed->impacts += filed->impacts < UINT8_MAX;
}

INLINE void happen(int slot, int other, double now) {
  Body *body = &world.bodies[slot], *partner = other >= 0 ? &world.bodies[other] : NULL;
  if (partner) {
    if (RARELY(!(partner->flags & AWAKE))) wake_in_flight(partner);
    calendar_cancel(other);
  }
  bool jammed = body->strikes >= STRIKES_TO_JAM || (partner && partner->strikes >= STRIKES_TO_JAM);

  if (RARELY(other == COME_TO_REST)) {
    stop_path(body, now);
  } else if (RARELY(jammed || --world.work_left < 0)) {
    halt(body, now, jammed);
    if (partner) halt(partner, now, jammed);
  } else if (RARELY(other == LOOK_AGAIN)) {
    return;
  } else {
    bool swap = partner && partner->id < body->id; // the same impact, whichever of them foresaw it
    collide(swap ? partner : body, swap ? slot : other, now);
  }
  note_change(slot);
  if (!partner) return;
  note_change(other);
  forecast(other, now, slot);
}

double fly(void) {
  int64_t scan_limit = grid_scan_limit();
  double now = 0;
  calendar_open();
  launch(scan_limit);
  if (grid.scanned < scan_limit)
    scan_limit += SCANS_PER_IMPACT * (int64_t)greater(0, world.work_left);

  while (grid.scanned < scan_limit) {
    int slot = calendar_next();
    if (slot == NO_SLOT) return world.slice.span;
    const Forecast *due = forecast_of(slot);
    int other = due->other;
    now = due->time;
    bool outdated =
        other >= 0 && world.bodies[other].flags & AWAKE && forecast_of(other)->changed > due->made;
    if (!outdated) happen(slot, other, now);
    forecast(slot, now, outdated || other < 0 ? NO_SLOT : other);
  }
  world.exact = false;
  return now;
}
