#include "space/boundary.h"

#include "space/approach.h"
#include "space/tree.h"
#include "world/material.h"
#include "world/path.h"

enum { WALLS = 4 };

static const Vec OUTWARD[WALLS] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}}; // by BunceWall

Nearness boundary_nearness(int boundary, Vec position, double radius) {
  if (is_obstacle(boundary)) {
    return shape_nearness(&obstacle_at(boundary)->shape, position, radius);
  }
  int wall = FIRST_WALL - boundary;
  Box room = room_for(radius);
  Vec limit = wall < BUNCE_RIGHT ? room.low : room.high;
  return (Nearness){OUTWARD[wall], dot(limit - position, OUTWARD[wall])};
}

INLINE const Shape *pose(Moment *moment, const Obstacle *obstacle) {
  if (moment->posed != obstacle) moment->shape = shape_at(obstacle, moment->time);
  moment->posed = obstacle;
  return &moment->shape;
}

Surface surface_at(Moment *moment, int boundary, Vec position, double radius) {
  if (!is_moving(boundary)) return (Surface){boundary_nearness(boundary, position, radius), ORIGIN};
  const Obstacle *obstacle = obstacle_at(boundary);
  Nearness near = shape_nearness(pose(moment, obstacle), position, radius);
  Vec point = position + near.normal * (radius + near.gap);
  return (Surface){near, surface_velocity(obstacle, point, moment->time)};
}

Surface boundary_surface(int boundary, Vec position, double radius, double time) {
  Moment moment;
  moment_start(&moment, time);
  return surface_at(&moment, boundary, position, radius);
}

Circling circling_in(Moment *moment, int boundary, Vec position, Vec velocity) {
  if (!is_ring_boundary(boundary)) return (Circling){0};
  const Obstacle *ring = obstacle_at(boundary);
  const Shape *shape = pose(moment, ring);
  Vec arm = position - shape->centre;
  if (!is_within_arc(shape, position) || is_zero(arm)) return (Circling){0};
  if (is_moving(boundary)) velocity -= surface_velocity(ring, shape->centre, moment->time);
  return (Circling){fabs(cross(velocity, arm)) / length(arm), 1 / length(arm)};
}

// A body that touches two opposite walls has nowhere to bounce to.
double boundary_restitution(int boundary, const Body *body) {
  if (is_obstacle(boundary)) {
    double own = obstacle_at(boundary)->restitution;
    return IS_FULL && own >= 0 ? own : restitution_of(body);
  }
  double width = (world.fence.high - world.fence.low)[(FIRST_WALL - boundary) % 2];
  if (2 * body->radius < width && !is_open_side(boundary)) return restitution_of(body);
  world.exact = false;
  return 0;
}

double boundary_friction(int boundary, const Body *body) {
  bool own = IS_FULL && is_obstacle(boundary) && obstacle_at(boundary)->friction >= 0;
  return own && !(body->flags & (HELD | WALKING)) ? obstacle_at(boundary)->friction
                                                  : friction_of(body);
}

// The cursor counts the walls, and then goes on into the tree.
int next_boundary(const Body *body, double gap, int *cursor) {
  if (*cursor == 0 && box_holds(box_grown(room_for(body->radius), -gap), body->position)) {
    *cursor = WALLS;
  }
  for (;;) {
    int boundary;
    if (*cursor < WALLS) {
      boundary = FIRST_WALL - (*cursor)++;
    } else {
      int node = *cursor - WALLS;
      int id = next_obstacle(box_around(body->position, body->radius + gap), &node);
      if (id == NO_OBSTACLE) return NOTHING;
      *cursor = node + WALLS;
      boundary = name_of(BUNCE_KIND_OBSTACLE, id);
    }
    if (may_meet(body, boundary) &&
        boundary_nearness(boundary, body->position, body->radius).gap < gap) {
      return boundary;
    }
  }
}

void keep_sooner(Meeting *meeting, double time, int boundary) {
  bool wins = time < meeting->time || (time == meeting->time && boundary < meeting->other);
  if (wins) *meeting = (Meeting){time, boundary};
}

void meet_walls(Meeting *meeting, const Body *body, double least_speed) {
  Vec velocity = body->velocity;
  Box room = room_for(body->radius);
  for (int axis = X; axis <= Y; axis++) {
    if (fabs(velocity[axis]) <= least_speed) continue;
    bool far_wall = velocity[axis] > 0;
    double limit = far_wall ? room.high[axis] : room.low[axis];
    double time = greater(0, (limit - body->position[axis]) / velocity[axis]);
    keep_sooner(meeting, time, FIRST_WALL - (axis + 2 * far_wall));
  }
}

void meet_obstacles(Meeting *meeting, const Body *body, Filter filter, double since, double now,
                    double least_speed) {
  if (body->flags & TRAPPED) return;
  Box swept = swept_by(body, now, meeting->time);
  for (int cursor = 0, id; (id = next_obstacle_along(body, swept, &cursor)) != NO_OBSTACLE;) {
    const Obstacle *obstacle = &obstacles.all[id];
    bool crushes = has_movers() && body->strikes == CRUSHED && obstacle->is_moving;
    if (!is_solid_for(obstacle, filter) || crushes) continue;
    double time = time_to_obstacle(obstacle, body, since, meeting->time, least_speed);
    keep_sooner(meeting, time, name_of(BUNCE_KIND_OBSTACLE, id));
  }
}
