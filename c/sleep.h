// Which bodies are awake. A step spends nothing on the others, beyond checking them for writes.
#ifndef BUNCE_SLEEP_H
#define BUNCE_SLEEP_H

#include "world.h"

// Wakes a body and all that leans on it, adding them to the end of world.awake. Overwrites
// grid.found.
void wake(Body *body);

// Stops a body, publishes it and takes away AWAKE. The caller drops it from world.awake.
void put_to_sleep(Body *body);

// Puts DROWSY bodies to sleep, and drops them and REMOVED ones from world.awake.
void prune_awake(void);

#endif
