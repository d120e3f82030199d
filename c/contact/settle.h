#ifndef BUNCE_SETTLE_H
#define BUNCE_SETTLE_H

// Solves every island, and hands its bodies back to flight, each with a path that flight then
// checks like any other. It has nothing to do in a scene of free bodies.
void settle_islands(void);

#endif
