#include "contact/settle.h"

#include "contact/batch.h"
#include "contact/forces.h"
#include "contact/overlap.h"
#include "contact/pairs.h"
#include "contact/rest.h"
#include "contact/rim.h"
#include "contact/sleep.h"
#include "contact/solver.h"
#include "space/grid.h"
#include "world/material.h"
#include "world/path.h"
#include "world/rows.h"

INLINE double damping_of(const Body *body) { return is_jammed(body) ? JAM_DAMPING : 1; }

// What is left of a body's velocity after a slice with no force on it. Hands and feet feel no drag.
HOT double kept_by(const Body *body) {
  if (body->flags & (HELD | WALKING)) return 1;
  return fade_at(world.slice.span) * damping_of(body);
}

HOT Quad starting_velocity(const Body *body) {
  double rim = traits_of(body)->spin * body->radius * damping_of(body);
  return quad_of(body->velocity * kept_by(body), (Vec){rim, 0});
}

// Whether some of it collapsed in the last slice, and has yet to be stopped.
INLINE bool has_blow(const Island *island) {
  return (island->flags & (INELASTIC | HELD)) == INELASTIC && !island->jammed;
}

// What the caller has added to a pressed body's velocity since the last step. A wind or a magnet is
// written so, and the solver must see it as the steady force that it is. Much more than the last
// time is a throw, which sets the body free. Nor is it a force on a body that has collapsed: the
// blow would stop the velocity that the caller has replaced, and leave the difference as a gain.
INLINE Vec take_nudge(const Island *island, Body *body) {
  if (!(body->flags & PRESSED) || world.slice.start > 0) return ORIGIN;
  Vec nudge = body->velocity - traits_of(body)->final_velocity;
  if (body->flags & (HELD | WALKING)) nudge = ORIGIN; // and so it forgets its last throw
  double most = resting_speed_of(body) + 2 * pairs_of(body)->last_nudge;
  pairs_of(body)->last_nudge = (float)extent(nudge);
  if (extent(nudge) < most)
    return body->flags & INELASTIC && has_blow(island) ? ORIGIN : nudge * kept_by(body);
  body->flags &= ~PRESSED;
  return ORIGIN;
}

// A hand carries its body's weight, and a jam its own.
INLINE bool is_carried(const Body *body) { return body->flags & HELD || is_jammed(body); }

// A sub-step feels its pull at its start, so on average they do half of one before the slice's
// middle. An attractor that was measured any later would damp a body's swing. The solver's
// error is a share of the pull, so one beyond the strongest gravity would blow a pile apart.
INLINE Vec pull_in(const Island *island, const Body *body) {
  if (!RARELY(body->flags & FORCED)) return world.gravity;
  double early = island->substep / 2 / world.slice.stretch;
  return limit_length(pull_before_midpoint(body, early), BUNCE_MAX_SPEED);
}

static void enrol_members(Island *island) {
  member(GROUND)->unpushed = member(GROUND)->pushes = member(GROUND)->shift = (Quad){0};
  member(GROUND)->mass = member(GROUND)->brake = 0;
  island->is_fleeting = world.slice.duration < FLEETING * world.slice.longest;
  for (int index = 1; index <= island->members; index++) {
    READ_AHEAD(index - 1, world.traits);
    READ_AHEAD(index - 1, pairs);
    Body *body = body_of(index);
    Vec nudge = take_nudge(island, body);
    Vec force = is_carried(body) ? nudge : nudge + pull_in(island, body) * world.slice.span;
    Member *each = member(index);
    each->unpushed = starting_velocity(body) - quad_of(nudge, ORIGIN);
    each->pushes = each->shift = (Quad){0};
    each->force[X] = (float)force[X];
    each->force[Y] = (float)force[Y];
    island->forced |= !is_zero(force) || body->flags & HELD;
    island->is_fleeting &= is_zero(nudge);
    each->brake = 0;
    each->mass = (float)traits_of(body)->mass;
  }
}

// The members start with the whole slice's drag taken off. That does for bodies that it brings to
// rest. But a surface that keeps them going would have to make it up in one blow, and then bear no
// load until the next. So there it becomes a steady force, as a nudge does. That is only for the
// part of a body's velocity that it shares with the surface. The rest may end within the slice,
// and points all ways in a jam, where a force along it would leave no one way up.
static void spread_drag(const Island *island) {
  for (int index = 1; index <= island->members; index++) {
    const Body *body = body_of(index);
    Member *each = member(index);
    Vec drive = surface_velocity(obstacle_at(island->driver), body->position, 0);
    double along = dot(body->velocity, drive);
    if (along <= 0) continue;
    Vec lost = drive * (lesser(1, along / dot(drive, drive)) * (damping_of(body) - kept_by(body)));
    each->unpushed += quad_of(lost, ORIGIN);
    each->force[X] -= (float)lost[X];
    each->force[Y] -= (float)lost[Y];
  }
}

// Starts the flags of contact afresh, and finds which way is up for each member.
static void review_pushes(const Island *island) {
  for (int index = 1; index <= island->members; index++) {
    Member *each = member(index);
    Body *body = body_of(index);
    Vec up = -force_on(each);
    // What is left of a jam's speed is the solver's own error. Set free, it would ring for ever.
    bool lingers =
        is_zero(up) && island->boundary_batches > 0 && speed_of(each) < still_speed_of(body);
    bool pressed = each->shift[LOAD] != 0 || is_carried(body) || lingers;
    bool stays = island->is_fleeting && body->flags & PRESSED;
    body->flags &= stays ? ~INELASTIC : ~(PRESSED | SUPPORTED | INELASTIC);
    if (pressed) body->flags |= PRESSED;
    each->up = quad_of(is_zero(up) ? ORIGIN : up / length(up), (Vec){body->radius, 0});
  }
  for (int index = island->members + 1; IS_FULL && index <= roster.count; index++) {
    member(index)->up[RADIUS] = (float)body_of(index)->radius;
  }
}

// A hand deadens the impacts in its island, or it would hammer on whatever it pins. But in an
// elastic gas the dead catch all that hits them, and the island would grow without end. So there,
// a hand that sweeps along deadens only a handful.
INLINE bool is_deadened(const Island *island, const Body *body) {
  if (!(island->flags & HELD) || body->flags & HELD) return false;
  return !IS_FULL || island->members <= HANDFUL || !island->swept || !are_elastic_gas(body, body);
}

// Gives a body its path and its final velocity. Only the solver's change to the velocity is added,
// so what it did not touch keeps every bit.
static void steer_member(const Island *island, const Member *solved, Body *body) {
  Quad start = starting_velocity(body), change = solved->unpushed - start;
  Quad mean = solved->shift / (island->substep * (float)island->substeps) - start;
  Vec kept = body->velocity * kept_by(body);
  steer(body, kept + xy_of(change));
  body->velocity = (kept + xy_of(mean)) * world.slice.stretch;
  body_set_spin(body, traits_of(body)->spin * damping_of(body) + change[EDGE_SPEED] / body->radius);
  raise_flags(body, is_deadened(island, body) ? PRESSED | INELASTIC : PRESSED);
  world.exact = false;
}

// Nothing pushed it, so it flies free. It stays a contact only of those that are still pressed.
static void release_member(Body *body) {
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    if (edge.other < 0 || !(body_with_id(edge.other)->flags & PRESSED)) {
      remove_contact(edge.contact);
    }
  }
  traits_of(body)->leeway = 0;
  rows_publish(body); // it may have lost SUPPORTED, and landing will see nothing unusual in it
}

// Returns the least of the members' times of rest.
static double hand_back(Island *island, double stirring) {
  double rested = INFINITY;
  for (int index = 1; index <= island->members; index++) {
    READ_AHEAD(index - 1, world.traits);
    Body *body = body_of(index);
    if (body->flags & PRESSED) {
      steer_member(island, member(index), body);
    } else {
      release_member(body);
    }
    if (island->is_fleeting) continue;
    double time = count_rest(index, stirring);
    rested = lesser(rested, time);
    if (IS_FULL) island->rested_members += time >= SLEEP_TIME;
  }
  return rested;
}

// Returns whether any of it has gone to sleep.
static bool settle_island(Body *seed) {
  Island island = gather_island(seed);
  enrol_members(&island);
  if (has_blow(&island)) {
    pack_contacts(&island, FOR_A_BLOW);
    solve_blow(&island);
  }
  pack_contacts(&island, FOR_THE_SLICE);
  if (is_driven(&island) && world.drag > 0 && !has_blow(&island)) spread_drag(&island);
  solve_slice(&island);
  review_pushes(&island);
  if (island.is_fleeting) {
    hand_back(&island, 0);
    return false;
  }
  unpack_contacts(&island);
  double stirring = island.jammed && island.capped ? 0 : push_out_overlaps(&island);
  double rested = hand_back(&island, island.capped ? stirring : 0);
  if (IS_FULL && island.is_spreading) return false;
  // Under a free surface there is room, and overlaps come out however long that takes.
  bool is_rising = !island.capped && !has_rim(&island) && stirring > STILL_SPEED;
  return sleep_if_at_rest(&island, is_rising ? 0 : rested) || (IS_FULL && shrink_island(&island));
}

// They have not moved, so they need not keep the island awake unless they do.
static void wake_as_rested(Body *body) {
  int first = world.awake_count;
  wake_around(body, (int)SPREAD);
  for (int i = first; i < world.awake_count; i++) traits_of(awake_body(i))->rest_time = SLEEP_TIME;
}

// Seeds that have moved look for contacts, and so do the free bodies that they find, and so on.
static void update_contacts(void) {
  int64_t scans_left = scan_allowance(world.awake_count);
  roster_open(SOLVING);
  for (const Body *seed = NULL; (seed = next_seed(seed));) {
    if (traits_of(seed)->leeway <= 0) roster_add(seed);
  }
  for (int next = 0; next < roster.count && scans_left > 0; next++) {
    Body *body = roster_body(next);
    scans_left -= find_contacts(body);
    wake_as_rested(body);
    for (Edge edge = edges_of(body); next_edge(&edge);) {
      if (edge.other >= 0 && world.traits[edge.other].leeway <= 0) {
        roster_add(body_with_id(edge.other));
      }
    }
  }
}

APART void settle_islands(void) {
  if (!(world.awake_flags & CONSTRAINED)) return;
  sow_seeds(CONSTRAINED);
  update_contacts();
  bool some_slept = false;
  for (Body *seed = NULL; (seed = next_seed(seed));) some_slept |= settle_island(seed);
  if (some_slept) prune_awake();
}
