// Which bodies go along when a boundary is moved.
#ifndef BUNCE_RIDERS_H
#define BUNCE_RIDERS_H

#include "base/vec.h"

// Fills the roster with those that rest on a boundary, those that rest on them, and so on up.
void list_riders(int boundary, Box bounds, Vec shift);

#endif
