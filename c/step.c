// A step, phase by phase. docs/physics.md tells the same story with its reasons.
#include "step.h"

#include "base/drag.h"
#include "contact/forces.h"
#include "contact/movers.h"
#include "contact/overlap.h"
#include "contact/settle.h"
#include "contact/sleep.h"
#include "contact/walk.h"
#include "contact/watch.h"
#include "flight/flight.h"
#include "space/grid.h"
#include "space/tree.h"

// Under dv/dt = g - k v, a body covers v s + g (t - s) / k in a time t, where s is its progress.
// Divided by s, that is the velocity along the chord.
static Slice slice_of(double duration) {
  double x = world.drag * duration, span = progress_in(duration, world.drag);
  double lead = x < 0.01 ? duration * (0.5 + x / 12 - x * x * x / 720) // the series does not cancel
                         : (duration - span) / (world.drag * span);
  double resting_speed = greater(RESTING_SPEED, RESTING_FALL * length(world.gravity));
  return (Slice){.duration = duration,
                 .longest = greater(duration, world.slice.longest - duration),
                 .span = span,
                 .lead = lead,
                 .stretch = duration / span,
                 .resting_speed = resting_speed};
}

// The default budget ends with a few impacts for each body, which no jam elsewhere can use up.
static void allot_work(int slices) {
  double shares = (double)world.ids.count * slices;
  world.work_reserved = world.budget > 0 ? 0 : BUSY_IMPACTS * shares;
  world.work_left = world.budget > 0 ? world.budget : BASE_BUDGET + BUDGET_PER_BODY * shares;
  world.work_left += world.work_reserved;
}

static void run_slice(void) {
  grid_open_slice();
  if (has_movers()) clear_the_way();
  ease_overlaps();
  measure_pulls();
  aim_walkers();
  settle_islands();
  launch_walkers();
  land(fly());
  if (has_movers()) advance_movers();
  if (is_watched(ANYTHING)) watch_bodies();
}

void advance(double dt) {
  int slices = (int)ceil(dt * SLICES_PER_SECOND);
  world.slice = slice_of(dt / slices);
  allot_work(slices);
  if (has_movers()) start_movers(dt);
  tree_refresh();
  if (world.awake_flags & REMOVED) prune_awake();
  for (int i = 0; i < slices && (world.awake_count > 0 || has_movers()); i++) {
    world.slice.start = i * world.slice.duration;
    run_slice();
  }
  if (has_movers()) stop_movers();
}
