#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANON
#include "memory.h"

#include <sys/mman.h>

#include "base/arena.h"

#define ADDRESS_SPACE ((size_t)2 << 30) // as in wasm

size_t memory_limit = ADDRESS_SPACE;

char *arena_block(size_t bytes) {
  static char *block;
  if (!block)
    block = mmap(NULL, ADDRESS_SPACE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return block == MAP_FAILED || bytes > memory_limit ? NULL : block;
}
