// When a boundary jumps, what rests on it goes along.
#ifndef BUNCE_CARRY_H
#define BUNCE_CARRY_H

#include "base/vec.h"

// Call it before the boundary is moved. Its surface lies within `bounds`.
void carry_riders(int boundary, Box bounds, Vec shift);

#endif
