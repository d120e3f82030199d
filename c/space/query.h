// What is at a place, or along a way. Of two that tie, the lower id is the answer.
#ifndef BUNCE_QUERY_H
#define BUNCE_QUERY_H

#include "world/obstacle.h"

typedef enum { TO_CENTRE, TO_EDGE } Measure;

// Each returns an id, of those whose edge is within reach, or BUNCE_NOT_FOUND.
int nearest_body(Vec point, double reach, Measure measure);

// With a filter, only of those that would stop a body that has it.
int nearest_obstacle(Vec point, double reach, const Filter *filter);

typedef struct {
  Vec point, normal;
  double distance;
  int other; // a slot, a boundary or NOTHING
} Hit;

// The first thing that a probe meets: a body that is not in the world, and moves at unit speed.
Hit cast(const Body *probe, Filter filter, double distance, int ignored_id);

#endif
