// Drag's exponential and its inverse. Unlike the C library's, these give the same bits on every
// platform.
#ifndef BUNCE_DRAG_H
#define BUNCE_DRAG_H

// The progress s = (1 - exp(-k t)) / k that is made in a time t under drag k, and the way back.
double progress_in(double time, double drag);
double time_for(double progress, double drag);

#endif
