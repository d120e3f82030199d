// Arrays laid end to end in one block that only grows.
#ifndef BUNCE_ARENA_H
#define BUNCE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  void *pointer; // the address of the array's pointer
  size_t bytes;
  size_t old_bytes; // what it took in the layout before, or 0 to start afresh
  bool kept;        // the others hold nothing between steps
} Array;

// Makes sure that the block is large enough. Changes nothing else, whether or not it succeeds.
bool arena_obtain(const Array *arrays, int count);

// Points every array into the block. Contents are slid up in place, since two copies of the largest
// world would not fit in memory, and what is new of a kept array is zeroed.
void arena_lay_out(const Array *arrays, int count);

// The platform's part: at least this many bytes, always at the same address, aligned to 64; or
// NULL. A native program brings its own.
char *arena_block(size_t bytes);

#endif
