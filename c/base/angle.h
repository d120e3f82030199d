// Angles, in radians and clockwise on screen. Unlike the C library's, this sine and cosine give the
// same bits on every platform.
#ifndef BUNCE_ANGLE_H
#define BUNCE_ANGLE_H

#include "base/vec.h"

// The same angle, from -pi to pi.
INLINE double wrapped(double angle) { return angle - FULL_TURN * rint(angle / FULL_TURN); }

// The unit vector: cosine and sine.
Vec direction_at(double angle);

#endif
