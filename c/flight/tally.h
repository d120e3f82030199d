// What only some bodies need remembered of this slice. It is kept by id, and so outlasts a leg.
#ifndef BUNCE_TALLY_H
#define BUNCE_TALLY_H

#include "world/world.h"

typedef struct {
  // When its path last changed, if it has had an impact. It is kept only for obstacles and watches.
  double *bent;
  uint8_t *ranges; // how far it looks ahead: see forecast.c
  uint8_t *shoves; // how many it has had, if it is shoved
} Tallies;

extern Tallies tallies;

// They last until the solver next runs.
void tallies_open(void);

INLINE double last_bent(const Body *body) { return body->impacts > 0 ? tallies.bent[body->id] : 0; }

#endif
