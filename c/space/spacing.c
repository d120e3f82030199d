#include "space/spacing.h"

#include <string.h>

#include "space/grid.h"

// Aimed at. With fewer, a body's own size would keep the others out of its square.
enum { SQUARE_BODIES = 9 };

// Over all bodies, the mean of how many lie in the same square of a lattice. Squares that share a
// count can only make that more.
static double crowding_in(double side) {
  uint32_t size = FEWEST_CELLS;
  while (size < (uint32_t)world.ids.count) size *= 2;
  Tier lattice = {.cells_per_px = both(1 / side), .row_stride = spread_stride(size)};
  int32_t *counts = memset(grid.starts, 0, size * sizeof *counts);
  int64_t squares = 0; // of the counts: (n + 1)^2 - n^2 = 2 n + 1
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    if (body->flags & REMOVED) continue;
    squares += 2 * counts[key_of(&lattice, cell_at(&lattice, body->position)) & (size - 1)]++ + 1;
  }
  return (double)squares / world.ids.count;
}

// It starts as if they filled the box. A square that is far too full may be larger than their
// clump, so it then looks closer.
double measure_spacing(void) {
  double spacing = sqrt(world.size[X] * world.size[Y] / world.ids.count);
  for (;;) {
    double side = greater(sqrt(SQUARE_BODIES) * spacing, SMALLEST_CELL),
           crowding = crowding_in(side);
    spacing = side / sqrt(crowding);
    if (crowding < 4 * SQUARE_BODIES || side == SMALLEST_CELL) return spacing;
  }
}
