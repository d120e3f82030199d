#include "arena.h"

#include <string.h>

#include "calendar.h"
#include "events.h"
#include "grid.h"
#include "obstacle.h"
#include "rows.h"
#include "solver.h"

#ifdef BUNCE_GUARD_ARRAYS // lets AddressSanitizer see an overrun from one array into the next
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

enum { CACHE_LINE = 64 };

typedef enum { BODIES, OBSTACLES, EVENTS } Unit;

typedef struct {
  void *pointer; // the address of the array's pointer
  Unit unit;
  uint16_t bytes_each;
  uint16_t bytes_more;
  bool kept; // the others are scratch, or are built again
} Array;

static const Array ARRAYS[] = {
    {&rows.shared, BODIES, sizeof(Row), 0, true},
    {&rows.published, BODIES, sizeof(Quad), 0, true},
    {&world.ids.used, BODIES, 1, 8, true},
    {&world.slot_of, BODIES, sizeof(int32_t), 0, true},
    {&world.traits, BODIES, sizeof(Traits), 0, true},
    {&solver.memories, BODIES, sizeof(Memory), 0, true},
    {&world.bodies, BODIES, sizeof(Body), sizeof(Body), true}, // the solver has one member more
    {&obstacles.ids.used, OBSTACLES, 1, 8, true},
    {&obstacles.shapes, OBSTACLES, sizeof(Shape), 0, true},
    {&events.rows, EVENTS, sizeof(Event), 0, true},
    {&obstacles.tree, OBSTACLES, 2 * sizeof(TreeNode), 0, false},
    {&obstacles.leaves, OBSTACLES, sizeof(int32_t), 0, false},
    {&world.spare, BODIES, sizeof(Body), sizeof(Body), false},
    {&world.awake, BODIES, sizeof(int32_t), 0, false},
    {&world.sketches, BODIES, sizeof(Quad), 4 * sizeof(Quad),
     false}, // the sieve reads past the end
    {&grid.starts, BODIES, MOST_CELLS_PER_BODY * sizeof(int32_t),
     sizeof(int32_t) * SORTED_TIERS *FEWEST_CELLS, false},
    {&grid.heads, BODIES, sizeof(int32_t), sizeof(int32_t), false},
    {&grid.links, BODIES, sizeof(Link), 0, false},
    {&grid.strays, BODIES, sizeof(int32_t), 0, false},
    {&grid.found, BODIES, sizeof(int32_t), sizeof(int32_t), false},
    {&world.scratch, BODIES, sizeof(int32_t), 0, false},
    {&solver.batches, BODIES, BATCH_BYTES_PER_BODY, SPARE_BATCHES * sizeof(Batch), false},

    {&calendar.buckets, BODIES, 1, 8, false},
};
enum { ARRAY_COUNT = sizeof ARRAYS / sizeof *ARRAYS };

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

static size_t bytes_of(const Array *array, Room room) {
  int counts[] = {room.bodies, room.obstacles, room.events};
  return (size_t)counts[array->unit] * array->bytes_each + array->bytes_more;
}

// With the limits in bunce.h, the largest sum is 1.9 GB.
static size_t offset_of(int index, Room room) {
  size_t offset = 0;
  for (int i = 0; i < index; i++) {
    offset += (bytes_of(&ARRAYS[i], room) / CACHE_LINE + 2) * CACHE_LINE;
  }
  return offset;
}

bool arena_obtain(Room room) { return arena_block(offset_of(ARRAY_COUNT, room)) != NULL; }

void arena_lay_out(Room room, bool keep) {
  Room old = {world.ids.capacity, obstacles.ids.capacity, events.capacity};
  char *block = arena_block(offset_of(ARRAY_COUNT, room));
  ASAN_UNPOISON_MEMORY_REGION(block, offset_of(ARRAY_COUNT, room));

  // Each sort trades `bodies` for `spare`; one more brings them home.
  if (keep && (void *)world.bodies > world.spare) grid_sort();

  for (int i = ARRAY_COUNT - 1; i >= 0; i--) {
    const Array *array = &ARRAYS[i];
    char *start = block + offset_of(i, room);
    size_t bytes = bytes_of(array, room), kept = keep ? bytes_of(array, old) : 0;
    if (array->kept) {
      memmove(start, block + offset_of(i, old), kept);
      memset(start + kept, 0, bytes - kept);
    }
    memcpy(array->pointer, &start, sizeof start);
    ASAN_POISON_MEMORY_REGION(start + bytes, block + offset_of(i + 1, room) - start - bytes);
  }
  world.ids.capacity = room.bodies;
  obstacles.ids.capacity = room.obstacles;
  events.capacity = room.events;
  obstacles.tree_is_stale = true;
  grid_reset();
}
