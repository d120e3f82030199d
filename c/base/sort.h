#ifndef BUNCE_SORT_H
#define BUNCE_SORT_H

#include <stdint.h>

// Into rising order, in place. It is quick for the handful that is usual, and fair for a million.
void sort_integers(int32_t *values, int count);

#endif
