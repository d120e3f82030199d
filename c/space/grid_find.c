// Searches of the grid.
#include "base/sort.h"
#include "space/ghosts.h"
#include "space/grid.h"

static void visit_run(const Run *run, Visitor *visit, void *context) {
  grid.scanned += 1 + run->end - run->first;
  if (run->first < run->end) visit(context, run);
}

static void visit_sorted(int index, Cell low, Cell high, Visitor *visit, void *context) {
  const Tier *tier = &grid.tiers[index];
  uint32_t columns = high.x - low.x + 1, size = tier->mask + 1, key = key_of(tier, low);
  if ((uint64_t)columns * (high.y - low.y + 1) >= size) {
    low.y = high.y = ANY_ROW;
    key = 0;
    columns = size;
  }
  for (int row = low.y; row <= high.y; row++, key += tier->row_stride) {
    uint32_t first = key & tier->mask, end = first + columns;
    if (RARELY(end > size)) {
      visit_run(&(Run){NULL, tier->starts[0], tier->starts[end - size], index, row}, visit,
                context);
      end = size;
    }
    visit_run(&(Run){NULL, tier->starts[first], tier->starts[end], index, row}, visit, context);
  }
}

// Outliers lie all over, so they are handed on in lists.
static void flush_list(Run *run, int32_t *list, Visitor *visit, void *context) {
  list[run->end] = list[run->end + 1] = list[run->end + 2] = 0;
  visit_run(run, visit, context);
  run->end = 0;
}

INLINE void add_to_list(Run *run, int32_t *list, int slot, bool wanted, Visitor *visit,
                        void *context) {
  if (!IS_FULL) {
    if (wanted) visit_run(&(Run){NULL, slot, slot + 1, run->tier, ANY_ROW}, visit, context);
    return;
  }
  list[run->end] = slot;
  run->end += wanted;
  if (run->end == SCANS_PER_SEARCH) flush_list(run, list, visit, context);
}

static void visit_outliers(int tier, Cell low, Cell high, Visitor *visit, void *context) {
  int64_t cells = (int64_t)(high.x - low.x + 1) * (high.y - low.y + 1);
  // Usually there is none, which four loads and one branch can tell.
  if (IS_FULL && ((high.x - low.x) | (high.y - low.y)) < 2 &&
      (*head_of(tier, low) & *head_of(tier, (Cell){high.x, low.y}) &
       *head_of(tier, (Cell){low.x, high.y}) & *head_of(tier, high)) == NO_SLOT) {
    return;
  }
  int32_t list[SCANS_PER_SEARCH + 3];
  Run run = {list, 0, 0, tier, ANY_ROW};
  if (RARELY(cells > 9 && cells > grid.outlier_count)) {
    for (int i = 0; i < grid.outlier_count; i++)
      add_to_list(&run, list, grid.outliers[i], true, visit, context);
  } else {
    if (cells > 4) grid.scanned += cells; // the hash table's size must not show in the count
    for (Cell cell = low; cell.y <= high.y; cell.y++) {
      for (cell.x = low.x; cell.x <= high.x; cell.x++) {
        for (int slot = *head_of(tier, cell); slot != NO_SLOT; slot = grid.links[slot].next) {
          const Body *body = &world.bodies[slot];
          bool is_here = (body->tier == tier) & (body->cell.x == cell.x) & (body->cell.y == cell.y);
          add_to_list(&run, list, slot, is_here, visit, context);
        }
      }
    }
  }
  if (IS_FULL && run.end > 0) flush_list(&run, list, visit, context);
}

INLINE void visit_layer(Box area, int layer, int skipped_tier, Visitor *visit, void *context) {
  uint64_t classes = grid.layers[layer].outlier_classes;
  int next = IS_FULL ? grid.layers[layer].first_tier : 0;
  for (int end = IS_FULL ? grid.layers[layer].end_tier : grid.sorted_tiers;
       next < end || classes;) {
    int index = next++;
    if (index >= end) {
      index = SORTED_TIERS + layer * SIZE_CLASSES + __builtin_ctzll(classes);
      classes &= classes - 1;
    }
    if (index == skipped_tier) continue;
    const Tier *tier = &grid.tiers[index];
    Cell low = cell_at(tier, area.low - tier->reach), high = cell_at(tier, area.high + tier->reach);
    if (index < SORTED_TIERS) {
      visit_sorted(index, low, high, visit, context);
    } else {
      visit_outliers(index, low, high, visit, context);
    }
  }
}

OUT_OF_LINE void grid_visit(Box area, unsigned layers, int skipped_tier, Visitor *visit,
                            void *context) {
  do {
    visit_layer(area, IS_FULL ? __builtin_ctz(layers) : SOLIDS, skipped_tier, visit, context);
  } while (IS_FULL && (layers &= layers - 1));
}

typedef struct {
  Box box;
  double reach;
  int count;
} Search;

static void collect(void *context, const Run *run) {
  Search *search = context;
  int tier = run->tier, row = run->row;
  for (int place = run->first, end = run->end; place < end; place++) {
    int slot = is_listed(run) ? run->list[place] : place;
    const Body *body = &world.bodies[slot];
    Vec away = body->position - vec_clamp(body->position, search->box);
    bool near = dot(away, away) <= square(body->radius + search->reach);
    bool once = (body->tier == tier) & ((body->cell.y == row) | (row == ANY_ROW));
    grid.found[search->count] = slot; // always written and sometimes kept, which needs no branch
    search->count += near & once;
  }
}

static int find_in(unsigned layers, Box box, double reach) {
  Search search = {box, reach, 0};
  Box area = box_clamped(box_grown(box, reach), world.fence); // as centres are
  grid_visit(area, layers, UNLISTED, collect, &search);
  return search.count;
}

int grid_find(Box box, double reach) { return find_in(ALL_LAYERS, box, reach); }

int grid_find_near(const Body *body, double gap) {
  return find_in(layers_for(body), (Box){body->position, body->position}, body->radius + gap);
}

int grid_find_neighbours(const Body *body, double gap) {
  int found = grid_find_near(body, gap), count = 0;
  double area = 0; // in units of the body's own
  for (int i = 0; i < found; i++) {
    const Body *other = found_body(i);
    if (other == body || !filters_agree(filter_of(body), filter_of(other))) continue;
    area += square(lesser(1, other->radius / body->radius));
    grid.found[count++] = (int32_t)other->id;
  }
  if (area < SCANS_PER_SEARCH) sort_integers(grid.found, count);
  for (int i = 0; i < count; i++) grid.found[i] = world.slot_of[grid.found[i]];
  return count;
}
