// What must hold of the world whatever was done to it. A breach prints its name and aborts.
#ifndef TESTS_INVARIANTS_H
#define TESTS_INVARIANTS_H

#include <stdint.h>

// Steps, and checks the world and the work that the step took. Returns the step's result.
int checked_step(double dt);

// Every value is finite and within its limits, and the core's lists agree with each other.
void check_world(void);

// A hash of everything that a caller can read.
uint64_t world_hash(void);

#endif
