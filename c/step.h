#ifndef BUNCE_STEP_H
#define BUNCE_STEP_H

// Advances the world by a time above 0, and publishes it.
void advance(double dt);

#endif
