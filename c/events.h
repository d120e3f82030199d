// The record of a step's impacts.
#ifndef BUNCE_EVENTS_H
#define BUNCE_EVENTS_H

#include "world.h"

typedef float Event[BUNCE_EVENT_STRIDE];

typedef struct {
  Event *rows;
  int count, capacity;
} Events;

extern Events events;

// The public names for what a body met, from the core's one integer.
INLINE BunceKind kind_of(int other) {
  if (other >= 0) return BUNCE_KIND_BODY;
  return other > FIRST_OBSTACLE ? BUNCE_KIND_WALL : BUNCE_KIND_OBSTACLE;
}

INLINE int public_id_of(int other) {
  if (other >= 0) return world.bodies[other].id;
  return (other > FIRST_OBSTACLE ? FIRST_WALL : FIRST_OBSTACLE) - other;
}

#endif
