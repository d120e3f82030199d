// Plans the grid for the bodies as they are now: its tiers, and the legs of a slice.
#include "space/ghosts.h"
#include "space/grid.h"
#include "space/spacing.h"

// Of one class of sizes. Travels are summed as squares, since fast bodies do most of the searching.
typedef struct {
  Box bounds;
  double radius, least_radius;    // the largest, and the smallest
  double leg_travel, leg_travel2; // px, and px^2
  double slice_travel, slice_travel2;
  int count;
} Census;

// The most of a body's travel that the cells make room for, lest one bullet widen every search.
INLINE double longest_leg(double radius, double spacing) {
  return IS_FULL ? greater(2 * radius, LONGEST_LEG * spacing) : 2 * radius;
}

// Such a body has few impacts however fast it goes, and would only search again in each leg. One in
// a collapse has many, and so will one that has just been thrown.
INLINE bool is_borne_along(const Body *body) {
  return (body->flags & (PRESSED | INELASTIC)) == PRESSED &&
         extent(body->velocity - traits_of(body)->final_velocity) < world.slice.resting_speed;
}

static void take_census(Census classes[CLASSES], double spacing) {
  for (int i = 0; i < CLASSES; i++)
    classes[i] = (Census){.bounds = EMPTY_BOX, .least_radius = IS_FULL ? INFINITY : 0};
  double span = leg_span();
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    if (body->flags & REMOVED) continue;
    Census *census = &classes[class_in(layer_of(body), body->radius)];
    census->bounds = box_joined(census->bounds, (Box){body->position, body->position});
    census->radius = greater(census->radius, body->radius);
    if (IS_FULL) census->least_radius = lesser(census->least_radius, body->radius);
    double longest = longest_leg(body->radius, spacing);
    double leg_travel = lesser(extent(body->velocity) * span, longest);
    if (IS_FULL) census->leg_travel += leg_travel;
    census->leg_travel2 += square(leg_travel);
    // Legs would not help a bullet, which outruns them.
    double travel = extent(body->velocity) * world.slice.span;
    if (IS_FULL && travel < BULLET_LEGS * longest && !is_borne_along(body)) {
      census->slice_travel += travel;
      census->slice_travel2 += square(travel);
    }
    census->count++;
  }
}

// So many that each has its usual length, or a little more. That goes by the root mean square, but
// for a few fast bodies among slow ones, which cost less as outliers.
static int legs_for(const Census classes[CLASSES], double spacing) {
  double legs = 0, legs2 = 0;
  for (const Census *census = classes; census < classes + CLASSES; census++) {
    if (census->count == 0) continue;
    double gap = spacing - 2 * census->radius;
    double length = greater(USUAL_LEG * gap, SHORTEST_LEG * census->radius);
    legs += census->slice_travel / length / world.ids.count;
    legs2 += census->slice_travel2 / square(length) / world.ids.count;
  }
  return (int)clamp(lesser(sqrt(legs2), 2 * legs), 1, MOST_LEGS);
}

// A hand in a crowd speeds bodies up within the slice, and each of those has many impacts. No
// census shows that, but the last slice's S strays do. With n legs in place of its L there would be
// about S L / n. If a leg costs as much as c of them, the sum of c n and that is least where n is
// the root of S L / c.
static int legs_for_strays(void) {
  double leg_cost = 0;
  for (const Body *body = world.bodies, *end = body + world.slots; body < end; body++) {
    leg_cost += (body->flags & (AWAKE | PRESSED)) == AWAKE ? SWEPT_LEG_COST : SEARCHED_LEG_COST;
  }
  return (int)lesser(sqrt((double)grid.strays * grid.legs / leg_cost), MOST_LEGS);
}

// A class that had no bodies still names a tier of an older plan, which may now be one of ghosts.
bool grid_has_planned_for(const Body *body) {
  return !(body->flags & FILTERED) && grid.main_tier < grid.layers[SOLIDS].end_tier &&
         grid.tier_of_class[class_in(SOLIDS, body->radius)] == grid.main_tier &&
         within(body->radius, world.grain, grid.main_radius);
}

bool grid_is_outrun(void) {
  double span = leg_span();
  int fast = 0, stride = world.slots / SAMPLED_BODIES;
  for (int i = 0, slot = 0; i < SAMPLED_BODIES; i++, slot += stride) {
    const Body *body = &world.bodies[slot];
    if (body->tier >= SORTED_TIERS) continue;
    fast += extent(body->velocity) * span > tier_of(body)->reach + tier_of(body)->lead;
  }
  return fast > OUTRUNNING_BODIES;
}

// A body searches in proportion to how far it goes, so this is the mean with that as the weight.
// But a few fast bodies must not widen the cells of a pile, whose bodies search though they are
// still.
static double usual_travel(const Census *census) {
  double root_mean_square = sqrt(census->leg_travel2 / census->count);
  if (!IS_FULL || root_mean_square == 0) return root_mean_square;
  return lesser(census->leg_travel2 / census->leg_travel, MOST_SKEW * root_mean_square);
}

static void add_tier(const Census *census) {
  double travel = usual_travel(census);
  // Filed halfway along its path, a body that bounces back at once goes (1/2 + e) of it from there.
  double bounce = IS_FULL ? world.restitution : 1;
  double slack = (0.5 + bounce) * travel + LEAST_SLACK * census->radius;
  double reach = census->radius + slack + ROUNDING;
  Vec cells_per_px = (Vec){1, 0.5} / greater(reach, SMALLEST_CELL);
  Vec span = (census->bounds.high - census->bounds.low) * cells_per_px + (Vec){RUN_CELLS, 3};

  uint32_t size = FEWEST_CELLS;
  double cells = floor(span[X]) * floor(span[Y]);
  // Other tiers search it from far outside its bounds. A small table would lead them all to a
  // clump.
  double needed = IS_FULL && census->count < world.ids.count ? INFINITY : cells;
  while (size < lesser(needed, MOST_CELLS_PER_BODY / 2.0 * census->count)) size *= 2;
  uint32_t row_stride = cells <= size ? (uint32_t)span[X] : spread_stride(size);
  if (census->count >= grid.main_count) {
    grid.main_tier = grid.sorted_tiers;
    grid.main_count = census->count;
    if (IS_FULL) world.grain = census->least_radius;
    if (IS_FULL) grid.main_radius = census->radius;
    grid.units_per_px = UNITS_PER_COLUMN * cells_per_px[X];
  }
  grid.tiers[grid.sorted_tiers++] = (Tier){.cells_per_px = cells_per_px,
                                           .looseness = 0.5 + slack * cells_per_px,
                                           .reach = reach,
                                           .radius = (float)census->radius,
                                           .starts = grid.starts + grid.cells,
                                           .row_stride = row_stride,
                                           .mask = size - 1,
                                           .lead = IS_FULL ? (float)(0.99 * slack) : 0};
  grid.cells += (int)size;
}

// From the largest class down, a class joins the tier above it unless it would crowd its cells.
INLINE void add_layer(Census classes[CLASSES], int layer) {
  Census *open = NULL;
  if (IS_FULL) grid.layers[layer].first_tier = grid.sorted_tiers;
  for (int i = (layer + 1) * SIZE_CLASSES - 1; i >= layer * SIZE_CLASSES; i--) {
    Census *census = &classes[i];
    if (census->count == 0) continue;
    if (open &&
        census->count * square(open->radius / census->radius) <= TIER_CROWDING * open->count) {
      open->bounds = box_joined(open->bounds, census->bounds);
      if (IS_FULL) open->least_radius = census->least_radius;
      if (IS_FULL) open->leg_travel += census->leg_travel;
      open->leg_travel2 += census->leg_travel2;
      open->count += census->count;
    } else {
      if (open) add_tier(open);
      open = census;
    }
    grid.tier_of_class[i] = grid.sorted_tiers;
  }
  if (open) add_tier(open);
  if (IS_FULL) grid.layers[layer].end_tier = grid.sorted_tiers;
}

OUT_OF_LINE void grid_plan(void) {
  Census classes[CLASSES];
  if (IS_FULL && world.extras_capacity > 0) choose_ghosts();
  double spacing = is_crowd() ? measure_spacing() : 0;
  take_census(classes, spacing);
  int legs = is_crowd() ? legs_for(classes, spacing) : 1;
  if (is_crowd() && grid.strays > 0) legs = (int)greater(legs, legs_for_strays());
  if (legs != leg_count()) {
    grid.legs = legs;
    take_census(classes, spacing); // the travel in a leg is another now
  }
  grid.sorted_tiers = grid.cells = grid.main_count = 0;
  grid.plan_life = SORTS_PER_PLAN;
  for (int layer = 0; layer < LAYERS; layer++) add_layer(classes, layer);
}
