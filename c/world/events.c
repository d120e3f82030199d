#include "world/events.h"

#include "base/drag.h"
#include "world/path.h"

Events events;

void record_impact(const Body *body, int other, double now, Vec normal, double impulse,
                   double speed) {
  if (is_open_side(other)) return;
  world.impacts++;
  if (events.count == events.capacity) return;
  double time = world.drag > 0 ? lesser(time_for(now, world.drag), world.slice.duration) : now;
  Vec point = position_at(body, now) + normal * body->radius;
  float *event = events.rows[events.count++];
  event[BUNCE_EVENT_BODY] = (float)body->id;
  event[BUNCE_EVENT_OTHER] = (float)public_id_of(other);
  event[BUNCE_EVENT_KIND] = (float)kind_of(other);
  event[BUNCE_EVENT_TIME] = (float)(world.slice.start + time);
  event[BUNCE_EVENT_X] = (float)point[X];
  event[BUNCE_EVENT_Y] = (float)point[Y];
  event[BUNCE_EVENT_NX] = (float)normal[X];
  event[BUNCE_EVENT_NY] = (float)normal[Y];
  event[BUNCE_EVENT_IMPULSE] = (float)impulse;
  event[BUNCE_EVENT_SPEED] = (float)speed;
}
