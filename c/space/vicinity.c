#include "space/vicinity.h"

#include "base/angle.h"
#include "space/pieces.h"

uint64_t *vicinity;

// Outliers, which come in lists, always search for themselves.
static void mark_run(void *context, const Run *run) {
  (void)context;
  if (!is_listed(run)) set_bits(vicinity, run->first, run->end);
}

static void mark_in(Box area) {
  area = box_grown(area, 4 * ROUNDING); // more than counts as touching
  grid_visit(box_clamped(area, world.fence), ALL_LAYERS, UNLISTED, mark_run, NULL);
}

// A ring's box holds all that is inside it, so this goes round it chord by chord.
static void mark_round(const Obstacle *ring) {
  double radius = ring->shape.ring;
  int chords = (int)clamp(FULL_TURN * radius / CAST_PIECE, 1, MOST_PIECES);
  double sag = radius * (1 - direction_at(PI / chords)[X]);
  Box centres = box_grown(obstacle_bounds(ring), sag - radius);
  Vec from = {radius, 0}, turn = direction_at(FULL_TURN / chords);
  for (int i = 0; i < chords; i++, from = turned(from, turn)) {
    Box chord = box_between(from, turned(from, turn));
    mark_in((Box){chord.low + centres.low, chord.high + centres.high});
  }
}

static void mark_along(const Obstacle *obstacle) {
  for (int piece = 0, count = count_pieces(&obstacle->shape); piece < count; piece++) {
    mark_in(piece_bounds(obstacle, piece, count));
  }
}

// Returns false as soon as they turn out to be near most of the bodies.
static bool mark_around_each(void) {
  int64_t scan_limit = grid.scanned + (int64_t)(world.awake_count / CROWD_SCALE);
  clear_bits(vicinity, world.slots);
  for (int id = 0; id < obstacles.ids.rows && grid.scanned < scan_limit; id++) {
    if (!ids_has(&obstacles.ids, id)) continue;
    if (is_ring(&obstacles.all[id].shape)) {
      mark_round(&obstacles.all[id]);
    } else {
      mark_along(&obstacles.all[id]);
    }
  }
  return grid.scanned < scan_limit;
}

void mark_vicinity(void) {
  int64_t scanned = grid.scanned;
  bool pays = obstacles.ids.rows * BODIES_PER_MARKING <= world.awake_count && mark_around_each();
  if (!pays) set_bits(vicinity, 0, world.slots);
  grid.scanned = scanned; // so that it changes no result, even where the searches run out
}
