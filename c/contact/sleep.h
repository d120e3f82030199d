// Which bodies are awake. A step spends nothing on the others, beyond checking them for writes.
#ifndef BUNCE_SLEEP_H
#define BUNCE_SLEEP_H

#include "world/world.h"

// Wakes a body and the sleepers that contacts join it to, and adds them to the end of world.awake.
// In a large pile that is only the nearest, until there are enough of them: see rim.h.
void wake_around(Body *body, int enough);

// The same, as far as a blow may reach.
void wake(Body *body);

// Stops a body, publishes it and takes away AWAKE. The caller drops it from world.awake.
void put_to_sleep(Body *body);

// Drops from world.awake the bodies that have been removed or put to sleep.
void prune_awake(void);

#endif
