// A step, phase by phase. docs/physics.md tells the same story with its reasons.
#include "drag.h"
#include "ease.h"
#include "events.h"
#include "flight.h"
#include "grid.h"
#include "obstacle.h"
#include "rows.h"
#include "sleep.h"
#include "solver.h"
#include "walk.h"

#define SLICES_PER_SECOND 50 // at least; a 60 Hz frame that comes a little late is still one slice

// Under dv/dt = g - k v, a body covers v s + g (t - s) / k in a time t, where s is its progress.
// Divided by s, that is the velocity along the chord.
static Slice slice_of(double duration) {
  double x = world.drag * duration, span = progress_in(duration, world.drag);
  double lead = x < 0.01 ? duration * (0.5 + x / 12 - x * x * x / 720) // the series does not cancel
                         : (duration - span) / (world.drag * span);
  return (Slice){.duration = duration, .span = span, .lead = lead};
}

static void run_slice(void) {
  grid_refresh();
  ease();
  aim_walkers();
  settle();
  launch_walkers();
  land(fly());
}

int step(double dt) {
  int status = status_if(within(dt, 0, BUNCE_MAX_DT));
  if (status) return status;
  events.count = world.impacts = 0;
  world.exact = true;
  rows_take_up_all();
  if (dt == 0) return 0;

  int slices = (int)ceil(dt * SLICES_PER_SECOND);
  world.slice = slice_of(dt / slices);
  world.work_left = world.budget > 0 ? world.budget : 20000 + 16.0 * world.ids.count * slices;
  obstacles_refresh();
  prune_awake();
  for (int i = 0; i < slices && awake_count() > 0; i++) {
    world.slice.start = i * world.slice.duration;
    run_slice();
  }
  rows_publish_sketches();
  return world.impacts;
}

int set_step_budget(double impacts) {
  int status = status_if(is_count(impacts, BUNCE_MAX_BUDGET) && impacts >= 1);
  if (!status) world.budget = impacts;
  return status;
}

int step_was_exact(void) { return world.ready ? world.exact : BUNCE_NO_WORLD; }
