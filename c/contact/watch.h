// Finds what the caller has asked to be told of: touches, sensors, and leaving the box. It only
// looks, so a world goes the same way whether or not it is watched.
#ifndef BUNCE_WATCH_H
#define BUNCE_WATCH_H

#include "world/notices.h"

// Lists in grid.found the public ids of what a body is in contact with, of one kind and in rising
// order. Returns how many.
int find_touching(const Body *body, BunceKind kind);

// Before a step's slices: looks at what the caller has changed.
void watch_edits(void);

// After a slice.
void watch_bodies(void);

#endif
