// The float array that the core shares with JavaScript. State inside stays double.
#ifndef BUNCE_ROWS_H
#define BUNCE_ROWS_H

#include "world/world.h"

typedef union {
  Quad motion; // x, y, vx, vy: the columns that the caller may write
  float columns[BUNCE_BODY_STRIDE];
} Row;

typedef struct {
  Row *shared;     // by id
  Quad *published; // what the core last wrote to `motion`, by which it tells the caller's writes
} Rows;

extern Rows rows;

void rows_publish(const Body *body);

HOT void rows_publish_motion(int id, Quad motion) {
  rows.shared[id].motion = rows.published[id] = motion;
}

// Publishes x, y, vx and vy of the awake bodies, given by slot. It may fill in the other slots.
void rows_publish_motions(Quad *motions);

#endif
