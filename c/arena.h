// All of the core's arrays, laid end to end in one block that only grows.
#ifndef BUNCE_ARENA_H
#define BUNCE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  int bodies, obstacles, events;
} Room;

// Makes sure that the block is large enough. Changes nothing else, whether or not it succeeds.
bool arena_obtain(Room room);

// Points every array into the block: empty, or with its contents kept and slid up in place, since
// two copies of the largest world would not fit in memory.
void arena_lay_out(Room room, bool keep);

// The platform's part: at least this many bytes, always at the same address, aligned to 64; or
// NULL. A native program brings its own.
char *arena_block(size_t bytes);

#endif
