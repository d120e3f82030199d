#include "base/arena.h"

#include <stdint.h>
#include <string.h>

#ifdef BUNCE_CHECKED // lets AddressSanitizer see an overrun from one array into the next
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

enum { CACHE_LINE = 64 };

#ifdef __wasm__
// Memory is grown by hand: malloc would bring an import with it.
char *arena_block(size_t bytes) {
  extern char __heap_base; // NOLINT(bugprone-reserved-identifier): the linker's name for it
  const size_t page = 65536;
  size_t start = ((size_t)&__heap_base + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  size_t pages = (start + bytes + page - 1) / page, have = __builtin_wasm_memory_size(0);
  if (pages > have && __builtin_wasm_memory_grow(0, pages - have) == SIZE_MAX) return NULL;
  return (char *)start;
}
#endif

// Whole cache lines, with at least one to spare as a guard.
static size_t padded(size_t bytes) { return (bytes / CACHE_LINE + 2) * CACHE_LINE; }

static size_t total_bytes(const Array *arrays, int count) {
  size_t total = 0;
  for (int i = 0; i < count; i++) total += padded(arrays[i].bytes);
  return total;
}

bool arena_obtain(const Array *arrays, int count) {
  return arena_block(total_bytes(arrays, count)) != NULL;
}

void arena_lay_out(const Array *arrays, int count) {
  size_t total = total_bytes(arrays, count);
  char *start = arena_block(total) + total;
  ASAN_UNPOISON_MEMORY_REGION(start - total, total);
  for (const Array *array = arrays + count; array-- > arrays;) {
    start -= padded(array->bytes);
    if (array->kept) {
      char *old_start;
      memcpy(&old_start, array->pointer, sizeof old_start);
      if (array->old_bytes > 0) memmove(start, old_start, array->old_bytes);
      memset(start + array->old_bytes, 0, array->bytes - array->old_bytes);
    }
    memcpy(array->pointer, &start, sizeof start);
    ASAN_POISON_MEMORY_REGION(start + array->bytes, padded(array->bytes) - array->bytes);
  }
}
