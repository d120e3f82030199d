// What each body has been through in this slice. It is kept by id, and so outlasts a leg.
#ifndef BUNCE_TALLY_H
#define BUNCE_TALLY_H

#include "world/world.h"

typedef struct {
  uint8_t impacts; // up to BUSY_IMPACTS
  uint8_t range;   // how far it looks ahead: see forecast.c
} Tally;

typedef struct {
  Tally *all;
  // When its path last changed, if it has had an impact. It is kept only for obstacles and watches.
  double *bent;
} Tallies;

extern Tallies tallies;

// They last until the solver next runs.
void tallies_open(void);

INLINE Tally *tally_of(const Body *body) { return &tallies.all[body->id]; }

INLINE double last_bent(const Body *body) {
  return tally_of(body)->impacts > 0 ? tallies.bent[body->id] : 0;
}

#endif
