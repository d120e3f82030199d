// Easing is gradient descent on the strain, the sum of the squared overlaps, one body at a time.
// Unlike pushing pairs apart, that comes smoothly to a minimum even where there is no room for all.
// It works on one island of overlapping bodies at a time, and each keeps its own record of
// progress.
#include "contact/overlap.h"

#include "contact/escape.h"
#include "contact/heap.h"
#include "contact/pairs.h"
#include "contact/roster.h"
#include "contact/sleep.h"
#include "space/boundary.h"
#include "space/grid.h"
#include "world/notices.h"

// By the roster's index.
typedef struct {
  Vec start;     // where it was when the slice began
  double strain; // its part of it, in the first pass; negative if the work ran out before its turn
  bool due;      // a neighbour wants it to make way
  bool spent;    // it has gone as far as it may in this slice
} Eased;

_Static_assert(sizeof(Eased) <= sizeof(Body), "these live in world.spare");

typedef struct {
  int first; // in the roster, which it fills to the end
  int pass;  // of this slice
  int searches;
  int64_t scans; // bodies that they have found
  int overlaps;  // among those. The rest are not of the island, and must not change its result.
} Cluster;

static Eased *eased_of(const Body *body) { return (Eased *)spare_for(EASING) + roster_index(body); }

static void enlist(Body *body) {
  if (!roster_add(body)) return;
  wake(body);
  note_due(body);
  *eased_of(body) = (Eased){.start = body->position, .strain = -1};
}

static void ask_to_make_way(const Cluster *cluster, Body *body) {
  enlist(body);
  eased_of(body)->due = true;
  // One from an island that has had its turn is looked at in the next slice.
  if (roster_index(body) < cluster->first) raise_flags(body, CROWDED);
}

// What a hand deadens is INELASTIC.
HOT bool feels_force(const Body *body) {
  return is_pulled(body) || pairs_of(body)->last_nudge > 0 || body->flags & INELASTIC;
}

// The overlap that a body may keep. Where a force presses it on another, a shallow one is the
// solver's, which lifts it out against that force. With none, the solver could only let it diffuse.
HOT double allowed_overlap(const Body *body, const Body *other) {
  bool is_loaded = body->flags & other->flags & PRESSED && feels_force(body);
  return is_loaded ? DEEP * lesser(body->radius, other->radius) : ROUNDING;
}

// Bodies that are placed at rest, with no more overlap than a load gives them, are a pile, as in a
// scene that was saved. To ease it apart would shake it down anew.
INLINE bool is_laid_at_rest(const Body *body) {
  return pairs_of(body)->eased_strain == INFINITY && is_zero(body->velocity) && is_pulled(body);
}

INLINE bool is_overlap_of_rest(double overlap, double smaller) {
  return within(overlap, ROUNDING, (MOST_GIVE + 1) * lesser(SLOP * smaller, WIDEST_SLOP));
}

// A large island can afford few passes in a slice, and so has no gentle ones while there is hope.
INLINE bool is_hurried(const Cluster *cluster, const Body *body) {
  return IS_FULL && roster.count - cluster->first > EASED_CROWD && !is_jammed(body);
}

// How stiffly its neighbours resist a body's move. One at an angle a to the move counts as
// cos^2 a = (1 + cos 2a) / 2, so it is enough to know the sum of their normals at twice the angle.
INLINE double stiffness_along(Vec move, double stiffness, Vec doubled_normals) {
  return (stiffness + dot(doubled_normals, turned(move, move)) / dot(move, move)) / 2;
}

// Whether its neighbours lie in nearly one line with it, so that their doubled normals agree. Such
// a row would not buckle by itself if it were quite straight, or bent along the inside of a ring.
INLINE bool is_in_line(double stiffness, Vec doubled_normals) {
  return length(doubled_normals) > IN_LINE * stiffness;
}

// The way that its neighbours push a body. One that is too close to another asks it to make way in
// turn; one that only touches stays put until it is asked, so that a rack keeps its shape.
static Vec push_of_neighbours(Cluster *cluster, Body *body, int found) {
  Eased *eased = eased_of(body);
  bool asked = eased->due, hurried = is_hurried(cluster, body);
  bool widely = cluster->pass >= LOCAL_PASSES || hurried;
  bool is_laid = !asked && is_laid_at_rest(body); // one that is asked may have a moved neighbour
  Vec push = ORIGIN, doubled_normals = ORIGIN;
  Vec aside = any_direction(EASING_PASSES * body->id + cluster->pass);
  int layers = 0; // of other bodies over its centre
  double stiffness = 0, strain = 0, squeeze = 0;
  for (int i = 0; i < found; i++) {
    Body *other = found_body(i);
    Nearness near = nearness_to(body, other->id);
    double smaller = lesser(body->radius, other->radius);
    if (is_laid && is_zero(other->velocity) && is_overlap_of_rest(-near.gap, smaller)) {
      raise_flags(body, PRESSED);
      raise_flags(other, PRESSED);
    }
    double excess = -near.gap - allowed_overlap(body, other), depth = excess + CLEARANCE * smaller;
    if (depth <= 0 || !bodies_may_meet(body, other)) continue;
    if (is_watched(BUNCE_WATCH_TOUCHES) && near.gap <= 0)
      notice(BUNCE_WATCH_TOUCHES, body, other->id, false);
    strain += square(greater(0, excess));
    cluster->overlaps += excess > 0;
    layers += -near.gap > body->radius;
    if (excess > 0 || (asked && widely)) ask_to_make_way(cluster, other);
    if (is_zero(other->position - body->position)) near.normal = aside; // no line of centres
    // A large body yields little to a small one. Mass plays no part, or a light body could be
    // trapped for good between a heavy one and a wall.
    double yield = greater(LEAST_YIELD, smaller / body->radius);
    push -= near.normal * (depth * yield);
    if (excess > CLEARANCE * smaller) squeeze += depth * yield;
    stiffness += yield;
    doubled_normals += turned(near.normal, near.normal) * yield;
  }
  if (widely && is_in_line(stiffness, doubled_normals)) push += aside * (SIDESTEP * squeeze);
  eased->due = false;
  body->is_submerged = layers >= SUBMERGING_LAYERS;
  if (cluster->pass == 0) eased->strain = strain;
  body->flags = (body->flags & ~CROWDED) | (strain > 0 ? CROWDED : 0);
  if (is_zero(push) || !(asked || strain > 0)) return ORIGIN;
  if (hurried) return push / greater(1, stiffness_along(push, stiffness, doubled_normals) / HASTE);
  return push * lesser(EASING_RATE, EASING_GAIN / stiffness);
}

// What a wall refuses of a move costs no glide, so the body can try another way in the next pass.
static void glide_by(Body *body, Vec push) {
  Eased *eased = eased_of(body);
  double furthest = glide_of(body);
  double left = furthest - length(body->position - eased->start);
  Vec place = slide_toward(body, body->position + limit_length(push, left));
  eased->spent = length(place - eased->start) > 0.99 * furthest; // a bent way falls just short
  ease_to(body, place);
}

static void ease_body(Cluster *cluster, Body *body) {
  int found = grid_find_neighbours(body, CLEARANCE * body->radius);
  cluster->scans += found;
  cluster->searches++;
  Vec push = push_of_neighbours(cluster, body, found);
  if (!is_zero(push)) glide_by(body, push);
}

// Returns whether any body overlapped.
static bool ease_pass(Cluster *cluster) {
  unsigned flags = 0;
  for (int i = cluster->first; i < roster.count; i++) {
    Body *body = roster_body(i);
    if (cluster->scans > scan_allowance(roster.count - cluster->first)) break;
    const Eased *eased = eased_of(body);
    bool wanted = cluster->pass == 0 || body->flags & CROWDED || eased->due;
    if (wanted && !eased->spent) ease_body(cluster, body);
    flags |= body->flags;
  }
  return flags & CROWDED;
}

// Returns the time for which the island has made no progress, and updates its record.
static float weigh_progress(const Cluster *cluster) {
  double strain = 0, recorded = 0, stalled = 0;
  for (int i = cluster->first; i < roster.count; i++) {
    const Body *body = roster_body(i);
    if (eased_of(body)->strain < 0) continue;
    strain += eased_of(body)->strain;
    recorded += pairs_of(body)->eased_strain;
    stalled = greater(stalled, traits_of(body)->stall_time);
  }
  if (recorded > 0 && strain >= PROGRESS * recorded) return (float)(stalled + world.slice.duration);
  for (int i = cluster->first; i < roster.count; i++) {
    pairs_of(roster_body(i))->eased_strain = (float)greater(0, eased_of(roster_body(i))->strain);
  }
  return 0;
}

static void ease_island(Body *seed) {
  Cluster cluster = {.first = roster.count};
  enlist(seed);
  bool is_crowded = ease_pass(&cluster);
  float stall_time = weigh_progress(&cluster);
  int passes = stall_time > PATIENCE ? LOCAL_PASSES : EASING_PASSES; // little, on a lost cause
  for (cluster.pass = 1; is_crowded && cluster.pass < passes; cluster.pass++) {
    if (IS_FULL && cluster.searches > EASING_SEARCHES) break;
    if (cluster.overlaps > EASING_OVERLAPS * (roster.count - cluster.first)) break;
    is_crowded = ease_pass(&cluster);
  }
  for (int i = cluster.first; i < roster.count; i++) {
    Body *body = roster_body(i);
    Traits *traits = traits_of(body);
    traits->stall_time = stall_time;
    if (!(body->flags & CROWDED)) pairs_of(body)->eased_strain = traits->stall_time = 0;
    raise_flags(body, is_jammed(body) ? INELASTIC : body->flags);
  }
}

APART void ease_overlaps(void) {
  if (!(world.awake_flags & (CROWDED | COVERED))) return;
  roster_open(EASING);
  sow_seeds(CROWDED | COVERED);
  for (Body *seed = NULL; (seed = next_seed(seed));) {
    Vec place = step_out_of_obstacles(seed);
    // Easing may press it back in by up to the slop, slice after slice, and that is no way out.
    if (extent(place - seed->position) > SLOP * seed->radius) traits_of(seed)->rest_time = 0;
    ease_to(seed, place);
  }
  if (IS_FULL) scatter_heaps();
  for (Body *seed = NULL; (seed = next_seed(seed));) {
    if (!is_heaped(seed)) ease_island(seed); // an empty one, if the seed has had its turn
  }
}
