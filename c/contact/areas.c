// A body is in an area from a gap of 0 until one of ROUNDING, so that rounding cannot enter it
// twice.
#include "contact/areas.h"

#include "base/sort.h"
#include "space/approach.h"
#include "space/tree.h"
#include "world/path.h"

static const Obstacle *the_box(void) {
  static Obstacle box;
  box.shape = (Shape){.centre = world.size / 2, .axis = {1, 0}, .half = world.size / 2};
  return &box;
}

static bool senses(const Obstacle *obstacle, const Body *body) {
  return obstacle->is_sensor && filters_agree(obstacle->filter, filter_of(body));
}

static double gap_at(const Obstacle *area, const Body *body, double now) {
  Shape shape = shape_at(area, now * world.slice.stretch);
  return shape_nearness(&shape, position_at(body, now), body->radius).gap;
}

static bool reaches(const Obstacle *area, const Body *body, double since, double until) {
  return gap_at(area, body, since) < 0 ||
         (since < until && time_to_obstacle(area, body, since, until, LEAST_SPEED) < until);
}

bool is_in_sensor(const Body *body, int boundary) {
  return senses(obstacle_at(boundary), body) && gap_at(obstacle_at(boundary), body, 0) < ROUNDING;
}

void watch_sensors(const Body *body, double since, double until) {
  if (!is_watched(BUNCE_WATCH_SENSORS)) return;
  int32_t *near = tree.leaves; // sorted, so that the shape of the tree decides nothing
  int count = 0;
  Box swept = swept_by(body, since, until);
  for (int cursor = 0, id; (id = next_obstacle_along(body, swept, &cursor)) != NO_OBSTACLE;) {
    const Obstacle *obstacle = &obstacles.all[id];
    if (senses(obstacle, body) && reaches(obstacle, body, since, until)) near[count++] = id;
  }
  sort_integers(near, count);
  for (int i = 0; i < count; i++) {
    bool is_through = gap_at(&obstacles.all[near[i]], body, until) >= ROUNDING;
    notice(BUNCE_WATCH_SENSORS, body, name_of(BUNCE_KIND_OBSTACLE, near[i]), is_through);
  }
}

void watch_entry(const Body *body, double since, double until) {
  if (is_watched(BUNCE_WATCH_LEAVING) && !has_bit(notices.entered, body->id) &&
      reaches(the_box(), body, since, until)) {
    set_bit(notices.entered, body->id);
  }
}

void watch_place(const Body *body) {
  watch_sensors(body, 0, 0);
  watch_entry(body, 0, 0);
  if (!is_watched(BUNCE_WATCH_LEAVING) || !has_bit(notices.entered, body->id)) return;
  if (gap_at(the_box(), body, 0) >= ROUNDING) notice_leave(body);
}
