#include "contact/movers.h"

#include "base/angle.h"
#include "contact/edit.h"
#include "contact/pairs.h"
#include "space/boundary.h"
#include "space/grid.h"
#include "space/pieces.h"
#include "space/tree.h"

void enlist_mover(Obstacle *obstacle) {
  if (obstacle->is_mover) return;
  obstacle->is_mover = true;
  obstacles.movers[obstacles.mover_count++] = (int32_t)(obstacle - obstacles.all);
}

// A sweep that would pass the top speed takes more steps.
void start_movers(double dt) {
  for (int i = 0; i < obstacles.mover_count; i++) {
    Obstacle *mover = mover_at(i);
    mover->is_moving = will_move(mover);
    Vec swept = limit_length(mover->sweep, BUNCE_MAX_SPEED * dt);
    mover->sweep -= swept;
    mover->pace = mover->velocity + swept / dt;
    if (extent(mover->pivot + mover->pace * dt) > BUNCE_MAX_LENGTH) {
      mover->pace = mover->velocity = mover->sweep = ORIGIN;
    }
  }
}

void stop_movers(void) {
  int kept = 0;
  for (int i = 0; i < obstacles.mover_count; i++) {
    Obstacle *mover = mover_at(i);
    mover->is_moving = false;
    mover->is_mover = will_move(mover);
    if (mover->is_mover) {
      obstacles.movers[kept++] = obstacles.movers[i];
    } else if (ids_has(&obstacles.ids, obstacles.movers[i])) {
      tree_refit(mover); // or its leaf would cover its last slice for good
    }
  }
  obstacles.mover_count = kept;
}

static void wake_in(Box area, const Obstacle *mover, double travel) {
  for (int i = grid_find(area, 2 * THICKEST_SKIN) - 1; i >= 0; i--) {
    Body *body = found_body(i);
    if (!is_solid_for(mover, filter_of(body))) continue;
    double gap = shape_nearness(&mover->shape, body->position, body->radius).gap;
    if (gap < -SLOP * body->radius) {
      body_disturb(body);
    } else if (gap < travel + 2 * skin_of(body)) {
      body_rouse(body);
    }
  }
}

static void wake_near(const Obstacle *mover) {
  Course course = course_of(mover);
  double travel = length(course.way) + course.swing;
  for (int piece = 0, count = count_pieces(&mover->shape); piece < count; piece++) {
    wake_in(piece_bounds(mover, piece, count), mover, travel);
  }
}

void clear_the_way(void) {
  for (int i = 0; i < obstacles.mover_count; i++) {
    if (mover_at(i)->is_moving) tree_refit(mover_at(i));
  }
  tree_refresh();
  for (int i = 0; i < obstacles.mover_count; i++) {
    const Obstacle *mover = mover_at(i);
    if (!mover->is_moving) continue;
    if (mover->is_sensor) {
      note_all_near(mover);
    } else {
      wake_near(mover);
    }
  }
}

void advance_movers(void) {
  double time = world.slice.duration;
  for (int i = 0; i < obstacles.mover_count; i++) {
    Obstacle *mover = mover_at(i);
    if (!mover->is_moving) continue;
    mover->shape = shape_at(mover, time);
    mover->pivot += mover->pace * time;
    mover->angle = wrapped(mover->angle + mover->spin * time);
  }
}
