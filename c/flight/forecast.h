// Predicting impacts.
#ifndef BUNCE_FORECAST_H
#define BUNCE_FORECAST_H

#include "flight/flight.h"
#include "flight/leg.h"
#include "space/grid.h"
#include "space/vicinity.h"

// Files the first thing that each awake body will do in the leg.
void launch(int64_t scan_limit);

// Files the next thing that a body will do, and brings its sketch up to date.
void forecast(int slot, double now);

// The same for one that is hidden. Returns its new sketch, which the caller must put in place.
Sketch forecast_hidden(int slot, double now);

// For a body that stays in its loose cell: whether drag or an obstacle will stop it within the leg.
// The full core files that. The lean one's calendar could not choose the sooner of two forecasts.
bool forecast_stop(int slot, double now);

INLINE bool has_stops(void) { return RARELY(world.drag > 0 || tree.count > 0); }

// Whether drag may bring it down to the stop speed within the leg. The twos leave room for
// rounding.
INLINE bool is_running_down(const Body *body) {
  return RARELY(world.drag > 0) &&
         extent(body->velocity) * (1 - 2 * world.drag * leg_end()) <= 2 * world.stop_speed;
}

// Whether forecast_stop may find anything for a body.
INLINE bool may_stop(int slot) {
  return is_running_down(&world.bodies[slot]) || may_reach_obstacle(slot);
}

// Whether a body's path ends outside its loose cell, or at a wall.
HOT bool strays(const Tier *tier, const Body *body) {
  Vec end = position_at(body, leg_end());
  Box room = box_grown(world.fence, -ROUNDING); // a near miss is for the exact test
  return any(leaves_cell(tier, body, end) | (end - body->radius < room.low) |
             (end + body->radius > room.high));
}

#endif
