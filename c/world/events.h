// The record of a step's impacts.
#ifndef BUNCE_EVENTS_H
#define BUNCE_EVENTS_H

#include "world/obstacle.h"

typedef float Event[BUNCE_EVENT_STRIDE];

typedef struct {
  Event *rows;
  int count, capacity;
} Events;

extern Events events;

// `other` is a slot or a boundary, and `now` is the slice's progress.
void record_impact(const Body *body, int other, double now, Vec normal, double impulse,
                   double speed);

#endif
