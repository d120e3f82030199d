#include "space/seams.h"

#include "space/tree.h"
#include "world/path.h"

// Whether a ray meets a shape at just this distance, or is inside one there.
static bool is_stopped_at(Vec start, Vec direction, Filter filter, double distance) {
  Vec point = start + direction * distance;
  Box area = box_around(point, ROUNDING);
  for (int cursor = 0, id; (id = next_obstacle(area, &cursor)) != NO_OBSTACLE;) {
    const Shape *shape = &obstacles.all[id].shape;
    if (!is_solid_for(&obstacles.all[id], filter)) continue;
    if (shape_nearness(shape, point, 0).gap < 0 ||
        fabs(time_to_shape(shape, start, direction, 0, 0) - distance) < ROUNDING) {
      return true;
    }
  }
  return false;
}

Meeting meet_seams(Meeting first, const Body *ray, Filter filter, double from, double until) {
  Meeting seam = {until + ROUNDING, NOTHING};
  Box area = box_grown(swept_by(ray, from, until), ROUNDING);
  for (int cursor = 0, id; (id = next_obstacle_along(ray, area, &cursor)) != NO_OBSTACLE;) {
    if (!is_solid_for(&obstacles.all[id], filter)) continue;
    for (int side = -1; side <= 1; side += 2) {
      Vec aside = quarter_turn(ray->velocity) * (side * HAIR);
      double time =
          time_to_shape(&obstacles.all[id].shape, ray->position + aside, ray->velocity, 0, 0);
      if (time <= seam.time && is_stopped_at(ray->position - aside, ray->velocity, filter, time)) {
        keep_sooner(&seam, time, name_of(BUNCE_KIND_OBSTACLE, id));
      }
    }
  }
  if (seam.other == NOTHING) return first;
  return (Meeting){seam.time < first.time - ROUNDING ? seam.time : first.time, seam.other};
}
