#include "space/boundary.h"

#include "space/tree.h"
#include "world/material.h"
#include "world/path.h"

enum { WALLS = 4 };

static const Vec OUTWARD[WALLS] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}}; // by BunceWall

Nearness boundary_nearness(int boundary, Vec position, double radius) {
  if (is_obstacle(boundary)) {
    return shape_nearness(&obstacles.shapes[FIRST_OBSTACLE - boundary], position, radius);
  }
  int wall = FIRST_WALL - boundary;
  Box room = room_for(radius);
  Vec limit = wall < BUNCE_RIGHT ? room.low : room.high;
  return (Nearness){OUTWARD[wall], dot(limit - position, OUTWARD[wall])};
}

// A body that touches two opposite walls has nowhere to bounce to.
double boundary_restitution(int boundary, const Body *body) {
  if (is_obstacle(boundary) || 2 * body->radius < world.size[(FIRST_WALL - boundary) % 2]) {
    return restitution_of(body);
  }
  world.exact = false;
  return 0;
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
      boundary = FIRST_OBSTACLE - id;
    }
    if (may_meet(body, boundary) &&
        boundary_nearness(boundary, body->position, body->radius).gap < gap) {
      return boundary;
    }
  }
}

// A tie goes to the lower name, so that the shape of the tree decides nothing.
static Meeting sooner(Meeting meeting, double time, int boundary) {
  bool wins = time < meeting.time || (time == meeting.time && boundary < meeting.other);
  return wins ? (Meeting){time, boundary} : meeting;
}

OUT_OF_LINE Meeting meet_boundary(Meeting meeting, const Body *body, double since,
                                  double least_speed) {
  Vec velocity = body->velocity;
  Box room = room_for(body->radius);
  for (int axis = X; axis <= Y; axis++) {
    if (fabs(velocity[axis]) <= least_speed) continue;
    bool far_wall = velocity[axis] > 0;
    double limit = far_wall ? room.high[axis] : room.low[axis];
    double time = greater(since, (limit - body->position[axis]) / velocity[axis]);
    meeting = sooner(meeting, time, FIRST_WALL - (axis + 2 * far_wall));
  }

  Vec start = position_at(body, since);
  Box swept = box_grown(box_between(start, position_at(body, meeting.time)), body->radius);
  for (int cursor = 0, id; (id = next_obstacle(swept, &cursor)) != NO_OBSTACLE;) {
    if (!may_meet(body, FIRST_OBSTACLE - id)) continue;
    double time = time_to_shape(&obstacles.shapes[id], start, velocity, body->radius, least_speed);
    meeting = sooner(meeting, since + time, FIRST_OBSTACLE - id);
  }
  return meeting;
}
