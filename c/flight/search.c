#include "flight/search.h"

#include "flight/around.h"
#include "flight/calendar.h"
#include "flight/pair.h"
#include "flight/trails.h"
#include "space/ghosts.h"

typedef struct {
  const Body *body;
  double now;
  Meeting next;
  Sketch sketch;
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

INLINE Sieve sieve_of(const Lookout *look, float reach2) {
  return sieve_for(look->sketch, reach2, look->now, look->next.time);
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

// For a body too large or too fast for the sieve: a coarse one in doubles. It leaves out the
// square of the travel, which can only bring a pair nearer.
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
  Sieve sieve = sieve_of(look, reach2);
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

INLINE void look_around(Lookout *look, Home home, Passed passed) {
  // In a pile that lands, whether a neighbour is closing is a toss of a coin, so they are listed.
  int32_t closing[3 * SIFTED_RUN];
  int count = 0;
  for (Passed left = passed & ~GOES_ON; left; left &= left - 1) {
    int other = closing[count] = first_passed(home, left);
    if (other < world.slots) count += is_closing(look->body, &world.bodies[other], look->now);
  }
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): each that counts has been written
  for (int i = 0; i < count; i++) consider_closing(look, closing[i]);
  for (int row = 0; RARELY(passed & GOES_ON) && row < 3; row++) {
    const int32_t *run = run_around(home, row);
    look_at(look, &(Run){NULL, run[0] + SIFTED_RUN, run[RUN_CELLS], home.tier, ANY_ROW});
  }
}

// The same for a page of the trails. Its large bodies all pass.
INLINE unsigned sift_page(const Sieve *sieve, const Page *page) {
  unsigned passed = page->large;
  for (int i = 0; i < page->count; i += 4) {
    passed |= sift_slots(sieve, (const int32_t *)page->slots + i) << i;
  }
  return passed & ((1U << page->count) - 1);
}

static OUT_OF_LINE void look_at_trails(Lookout *look, int first_page) {
  Sieve sieve = sieve_of(look, grid.tiers[trails.tier].reach2);
  for (int index = first_page; index != NO_PAGE; index = trails.pages[index].next) {
    const Page *page = &trails.pages[index];
    for (unsigned passed = sift_page(&sieve, page); passed; passed &= passed - 1) {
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

// The rest of a search, after sift_around.
INLINE void look_further(Lookout *look, Home home, Passed passed) {
  bool quick = passed != UNSIFTED;
  if (quick) look_around(look, home, passed);
  if (quick && home.tier == trails.tier) {
    int page = first_page_over(&grid.tiers[home.tier], home.cell);
    if (RARELY(page != NO_PAGE)) look_at_trails(look, page);
  } else if (!quick || !grid_is_one_tier()) {
    grid_visit(swept_by(look->body, look->now, look->next.time), layers_for(look->body),
               quick ? home.tier : UNLISTED, look_at, look);
  }
}

Meeting search(int slot, double now, Sketch sketch, Meeting next, bool plain) {
  const Body *body = &world.bodies[slot];
  // Copied whole, a Meeting is read in one piece just after being written in two, which stalls.
  Lookout look = {body, now, {next.time, next.other}, sketch};
  Home home = IS_FULL && plain ? (Home){body->tier, body->cell} : home_on_the_way(&look);
  if (RARELY(body->flags & FILTERED) && passes_over(body, home.tier)) home = NO_HOME;
  Passed passed = UNSIFTED;
  if (home.tier != UNLISTED) {
    Sieve sieve = sieve_of(&look, grid.tiers[home.tier].reach2);
    passed = sift_around(sift_finely, &sieve, home);
  }
  look_further(&look, home, passed);
  return (Meeting){look.next.time, look.next.other};
}

static OUT_OF_LINE void file_first_around(int slot, double now, Sketch sketch, Passed passed) {
  Lookout look = {&world.bodies[slot], now, {leg_end(), NOTHING}, sketch};
  look_further(&look, (Home){look.body->tier, look.body->cell}, passed);
  if (look.next.other != NOTHING) calendar_add(slot, (Meeting){look.next.time, look.next.other});
}

void search_from_home(int slot, double now, Sketch sketch) {
  const Body *body = &world.bodies[slot];
  const Tier *tier = &grid.tiers[trails.tier];
  LateSieve sieve = late_sieve_for(sketch, leg.late_reach2, now);
  Passed passed = sift_around(sift_coarsely, &sieve, (Home){trails.tier, body->cell});
  if (passed || first_page_over(tier, body->cell) != NO_PAGE) {
    file_first_around(slot, now, sketch, passed);
  }
}

// By the general search, which counts all that it looks at.
void warn_of_sleeper(int slot) {
  const Body *sleeper = &world.bodies[slot];
  Lookout look = {sleeper, leg_start(), {leg_end(), NOTHING}, world.sketches[slot]};
  grid_visit(swept_by(sleeper, 0, 0), layers_for(sleeper), UNLISTED, look_at, &look);
}
