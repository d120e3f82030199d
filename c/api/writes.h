// What the caller has written to the shared array. Whatever publishes a row takes that up first, so
// that of a write and a call the later one wins.
#ifndef BUNCE_WRITES_H
#define BUNCE_WRITES_H

#include "world/world.h"

void take_up_writes(Body *body);
void take_up_all_writes(void);

#endif
