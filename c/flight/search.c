#include "flight/search.h"

#include "flight/calendar.h"
#include "flight/pair.h"
#include "flight/sieve.h"
#include "flight/trails.h"
#include "space/ghosts.h"

typedef struct {
  const Body *body;
  double now;
  Meeting next;
} Lookout;

static OUT_OF_LINE void consider_closing(Lookout *look, int other) {
  Meeting meeting = {time_to_closing_body(look->body, &world.bodies[other], look->now), other};
  if (!is_sooner(look->body, meeting, look->next)) return;
  bool is_asleep = IS_FULL && RARELY(!(look->body->flags & AWAKE));
  if (is_asleep ||
      (warns_others(look->body) && (world.bodies[other].flags & (AWAKE | HELD)) == AWAKE)) {
    calendar_add(other, (Meeting){meeting.time, slot_of(look->body)});
  } else {
    look->next = meeting;
  }
}

INLINE void consider(Lookout *look, int other) {
  if (is_closing(look->body, &world.bodies[other], look->now)) consider_closing(look, other);
}

INLINE Sieve sieve_of(const Lookout *look, int slot, float reach2) {
  return sieve_for(world.sketches[slot], reach2, look->now, look->next.time);
}

INLINE unsigned sift_run(const Sieve *sieve, int first) {
  return sift(sieve, relative_run(sieve->path, &world.sketches[first]));
}

// Sifts up to 32 before it looks at any, since each loop over those that pass costs a branch that
// cannot be foreseen.
INLINE void look_along(Lookout *look, const Sieve *sieve, int first, int end) {
  for (; first < end; first += 32) {
    int count = end - first < 32 ? end - first : 32;
    uint32_t passed = 0;
    for (int i = 0; i < count; i += 4) passed |= sift_run(sieve, first + i) << i;
    for (passed &= UINT32_MAX >> (32 - count); passed; passed &= passed - 1) {
      consider(look, first + __builtin_ctz(passed));
    }
  }
}

INLINE unsigned sift_slots(const Sieve *sieve, const int32_t slots[4]) {
  const Sketch *sketches = world.sketches;
  return sift(sieve, relative_to(sieve->path, shorts_of(sketches[slots[0]], sketches[slots[1]]),
                                 shorts_of(sketches[slots[2]], sketches[slots[3]])));
}

// For a body too large or too fast for the sieve: what sift_leg does, in doubles.
static OUT_OF_LINE void look_along_unsifted(Lookout *look, int first, int end) {
  const Body body = *look->body, *bodies = world.bodies;
  double now = look->now, twice_time_left = 2 * (look->next.time - now);
  for (int slot = first; slot < end; slot++) {
    const Body *other = &bodies[slot];
    Vec closing = body.velocity - other->velocity,
        apart = other->position - body.position - closing * now;
    double least = dot(apart, apart) - greater(0, dot(apart, closing)) * twice_time_left;
    if (least <= square(body.radius + other->radius + ROUNDING)) consider(look, slot);
  }
}

// The general search's visitor.
static OUT_OF_LINE void look_at(void *context, const Run *run) {
  Lookout *look = context;
  float reach2 = sieve_reach2(look->body->radius + grid.tiers[run->tier].radius);
  Sieve sieve = sieve_of(look, slot_of(look->body), reach2);
  if (!is_listed(run)) {
    if (IS_FULL && RARELY(passes_all(&sieve))) {
      look_along_unsifted(look, run->first, run->end);
    } else {
      look_along(look, &sieve, run->first, run->end);
    }
    return;
  }
  for (const int32_t *slots = run->list + run->first, *end = run->list + run->end; slots < end;
       slots += 4) {
    for (unsigned passed = sift_slots(&sieve, slots); passed; passed &= passed - 1) {
      if (slots + __builtin_ctz(passed) < end) consider(look, slots[__builtin_ctz(passed)]);
    }
  }
}

// The bit of a slot among those from `first`, or none.
INLINE uint64_t bit_of(int slot, int first) {
  unsigned place = slot - first;
  return (uint64_t)(place < SIFTED_RUN) << place % 64;
}

// A loose cell of a sorted tier, which holds all of a body's path.
typedef struct {
  int tier;
  Cell cell;
} Home;

#define NO_HOME ((Home){.tier = UNLISTED})

// The quick search: the three runs around a body's home. In a gas each mostly fits in one sift, and
// in a pile in up to four. A sift may go on past its run, which at worst wastes a test.
// Returns false, having done nothing, where a run wraps round the table.
INLINE bool look_around(Lookout *look, Home home, int slot, int partner) {
  const Tier *tier = &grid.tiers[home.tier];
  Sieve sieve = sieve_of(look, slot, tier->reach2);
  uint32_t key = key_of_first_run(tier, home.cell);
  const int32_t *runs[3];
  uint64_t passed = 0, skipped = 0;
  int longest = 0;
  bool wraps = false;
#pragma GCC unroll 3
  for (int row = 0; row < 3; row++, key += tier->row_stride) {
    wraps |= (key & tier->mask) + RUN_CELLS > tier->mask;
    runs[row] = &tier->starts[key & tier->mask];
  }
  if (RARELY(wraps)) return false;
#pragma GCC unroll 3
  for (int row = 0; row < 3; row++) {
    const int32_t *run = runs[row];
    passed |= (uint64_t)sift_run(&sieve, run[0]) << SIFTED_RUN * row;
    skipped |= bit_of(partner, run[0]) << SIFTED_RUN * row;
    if (run[RUN_CELLS] - run[0] > longest) longest = run[RUN_CELLS] - run[0];
  }
  skipped |= bit_of(slot, *runs[1]) << SIFTED_RUN;
  for (int i = 4; RARELY(i < longest) && i < SIFTED_RUN; i += 4) {
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
      passed |= (uint64_t)sift_run(&sieve, *runs[row] + i) << (SIFTED_RUN * row + i);
    }
  }
  // In a pile that lands, whether a neighbour is closing is a toss of a coin, so they are listed.
  int32_t closing[3 * SIFTED_RUN];
  int count = 0;
  for (passed &= ~skipped; passed; passed &= passed - 1) {
    unsigned bit = __builtin_ctzll(passed);
    int other = closing[count] = *runs[bit / SIFTED_RUN] + (int)(bit % SIFTED_RUN);
    if (other < world.slots) count += is_closing(look->body, &world.bodies[other], look->now);
  }
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): each that counts has been written
  for (int i = 0; i < count; i++) consider_closing(look, closing[i]);
  for (int row = 0; RARELY(longest > SIFTED_RUN) && row < 3; row++) {
    look_along(look, &sieve, runs[row][0] + SIFTED_RUN, runs[row][RUN_CELLS]);
  }
  return true;
}

// The same for a page of the trails. Its large bodies all pass.
INLINE unsigned sift_page(const Sieve *sieve, const Page *page, int slot, int partner) {
  unsigned passed = page->large;
  for (int i = 0; i < page->count; i += 4) {
    QuadInt slots = page->slots[i / 4];
    unsigned wanted = lane_bits((slots != slot) & (slots != partner));
    passed |= (sift_slots(sieve, (const int32_t *)page->slots + i) & wanted) << i;
  }
  return passed & ((1U << page->count) - 1);
}

static OUT_OF_LINE void look_at_trails(Lookout *look, int first_page, int slot, int partner) {
  Sieve sieve = sieve_of(look, slot, grid.tiers[trails.tier].reach2);
  for (int index = first_page; index != NO_PAGE; index = trails.pages[index].next) {
    const Page *page = &trails.pages[index];
    for (unsigned passed = sift_page(&sieve, page, slot, partner); passed; passed &= passed - 1) {
      consider(look, ((const int32_t *)page->slots)[__builtin_ctz(passed)]);
    }
    grid.scanned += page->count;
  }
}

// A small body that has left its own cell can look from any of the main tier that holds its path.
INLINE Home home_on_the_way(const Lookout *look) {
  const Body *body = look->body;
  if (!has_trails() || is_larger_than(&grid.tiers[trails.tier], body)) return NO_HOME;
  const Tier *tier = &grid.tiers[trails.tier];
  Vec from = position_at(body, look->now), to = position_at(body, look->next.time);
  Cell cell = cell_at(tier, (from + to) / 2);
  Vec middle = {cell.x, cell.y};
  if (any(lies_beyond(tier, middle, from) | lies_beyond(tier, middle, to))) return NO_HOME;
  return (Home){trails.tier, cell};
}

Meeting search(int slot, double now, Meeting next, bool plain, int partner) {
  const Body *body = &world.bodies[slot];
  // Copied whole, a Meeting is read in one piece just after being written in two, which stalls.
  Lookout look = {body, now, {next.time, next.other}};
  Home home = IS_FULL && plain ? (Home){body->tier, body->cell} : home_on_the_way(&look);
  if (RARELY(body->flags & FILTERED) && passes_over(body, home.tier)) home = NO_HOME;
  bool quick = home.tier != UNLISTED && look_around(&look, home, slot, partner);
  if (quick && home.tier == trails.tier) {
    int page = first_page_over(&grid.tiers[home.tier], home.cell);
    if (RARELY(page != NO_PAGE)) look_at_trails(&look, page, slot, partner);
  } else if (!quick || grid.sorted_tiers > 1 || grid.outlier_count > 0) {
    grid_visit(swept_by(body, now, look.next.time), layers_for(body), quick ? home.tier : UNLISTED,
               look_at, &look);
  }
  return (Meeting){look.next.time, look.next.other};
}

// By the general search, which counts all that it looks at.
void warn_of_sleeper(int slot) {
  const Body *sleeper = &world.bodies[slot];
  Lookout look = {sleeper, leg_start(), {leg_end(), NOTHING}};
  grid_visit(swept_by(sleeper, 0, 0), layers_for(sleeper), UNLISTED, look_at, &look);
}
