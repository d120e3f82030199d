#include "contact/edit.h"

#include "contact/island.h"
#include "contact/pairs.h"
#include "contact/sleep.h"
#include "space/boundary.h"
#include "space/grid.h"
#include "space/pieces.h"
#include "world/notices.h"
#include "world/rows.h"

void body_rouse(Body *body) {
  wake(body);
  traits_of(body)->rest_time = 0;
}

void body_unsettle(Body *body) {
  body_rouse(body);
  body->flags &= ~TRAPPED;
  traits_of(body)->leeway = 0;
  pairs_of(body)->eased_strain = INFINITY; // whatever easing does next is progress
  traits_of(body)->stall_time = 0;
}

void body_disturb(Body *body) {
  body_unsettle(body);
  raise_flags(body, CROWDED);
}

// Many large sensors would find each body many times over.
void note_all_near(const Obstacle *sensor) {
  if (!is_watched(BUNCE_WATCH_SENSORS)) return;
  notices.is_reviewed = false;
  notices.looks_at_sleepers |= notices.found_by_sensors > world.ids.count;
  if (notices.looks_at_sleepers) return;
  for (int piece = 0, count = count_pieces(&sensor->shape); piece < count; piece++) {
    int found = grid_find(piece_bounds(sensor, piece, count), ROUNDING);
    for (int i = 0; i < found; i++) note_due(found_body(i));
    notices.found_by_sensors += found;
  }
}

INLINE void disturb_in(Box area, const Obstacle *obstacle) {
  for (int i = grid_find(area, 2 * THICKEST_SKIN) - 1; i >= 0; i--) {
    Body *body = found_body(i);
    if (!is_solid_for(obstacle, filter_of(body))) continue;
    if (shape_nearness(&obstacle->shape, body->position, body->radius).gap < 2 * skin_of(body))
      body_disturb(body);
  }
}

void disturb_around(const Obstacle *obstacle) {
  grid_refresh();
  if (IS_FULL && obstacle->is_sensor) note_all_near(obstacle);
  for (int piece = 0, count = count_pieces(&obstacle->shape); piece < count; piece++) {
    disturb_in(piece_bounds(obstacle, piece, count), obstacle);
  }
}

void body_set_velocity(Body *body, Vec velocity) {
  body_rouse(body);
  body->velocity = velocity;
  body->flags &= ~WALKING;
}

// A hand deadens its island. Once it has gone, the next impact there is like any other, even
// between bodies that already touch. Gathering changes only the solver's scratch space.
static void revive_island(Body *held) {
  for (int index = gather_island(held).members; index > 0; index--) {
    body_of(index)->flags &= ~INELASTIC;
  }
}

void body_let_go(Body *body) {
  revive_island(body);
  body->flags &= ~(HELD | TRAPPED);
}

static void unsettle_with_neighbours(Body *body) {
  body_unsettle(body);
  for (Edge edge = edges_of(body); next_edge(&edge);) {
    if (edge.other >= 0) body_unsettle(body_with_id(edge.other));
  }
}

void body_lift_out(Body *body) {
  unsettle_with_neighbours(body);
  if (body->flags & HELD) revive_island(body);
  remove_contacts_of(body);
  body->flags &= ~(PRESSED | INELASTIC | SUPPORTED);
}

static void jump_to(Body *body, Vec position) {
  body->position = vec_clamp(position, room_for(body->radius));
  raise_flags(body, CROWDED);
  grid_relist(body, (Box){body->position, body->position});
}

void body_place(Body *body, Vec position) {
  if (extent(position - body->position) > skin_of(body)) {
    body_lift_out(body);
  } else {
    unsettle_with_neighbours(body);
  }
  jump_to(body, position);
  if (!IS_FULL || !grid_has_planned_for(body)) grid.plan_life = 0;
}

void body_carry(Body *body, int boundary, Vec shift) {
  body_unsettle(body);
  jump_to(body, body->position + shift);
  traits_of(body)->carrier = boundary;
}

void body_erase(Body *body) {
  if (!(body->flags & AWAKE)) world.sleeper_count--;
  body->flags &= AWAKE; // it stays on the awake list until that is pruned
  raise_flags(body, REMOVED);
  body->position = both(NAN); // fails every pair test
  rows.shared[body->id] = (Row){.columns = {0}};
  rows.published[body->id] = (Quad){0};
  note_removal(notices.removed_bodies, body->id);
  if (IS_FULL) clear_bit(notices.entered, body->id);
  ids_release(&world.ids, body->id);
}
