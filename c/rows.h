// The float array that the core shares with JavaScript. State inside stays double.
#ifndef BUNCE_ROWS_H
#define BUNCE_ROWS_H

#include "world.h"

typedef union {
  Quad motion; // x, y, vx, vy: the columns that the caller may write
  float columns[BUNCE_BODY_STRIDE];
} Row;

typedef struct {
  Row *shared;     // by id
  Quad *published; // what the core last wrote to `motion`, by which it tells the caller's writes
} Rows;

extern Rows rows;

void rows_take_up(Body *body);
void rows_take_up_all(void);
void rows_publish(const Body *body);

// The columns that change in every step.
INLINE void rows_publish_motion(const Body *body) {
  Quad motion = {(float)body->position[X], (float)body->position[Y], (float)body->velocity[X],
                 (float)body->velocity[Y]};
  rows.shared[body->id].motion = rows.published[body->id] = motion;
}

#endif
