// The state of the one world.
#ifndef BUNCE_WORLD_H
#define BUNCE_WORLD_H

#include "base/checked.h"
#include "base/ids.h"
#include "tuning.h"
#include "world/body.h"

// A step is cut into equal slices. Drag keeps paths straight, so flight counts not in time t but in
// progress s = (1 - exp(-k t)) / k, in which every free body moves uniformly. Without drag, s = t.
typedef struct {
  double start, duration; // s
  double longest;         // s: the longest duration of late. It fades by a second in a second.
  double span;            // the progress at its end
  double lead;            // a falling body flies along the chord of its arc, at v + gravity * lead
  double stretch;         // duration / span: from a steady velocity to that of a path
  double resting_speed;   // px/s
} Slice;

// The phases that borrow world.spare and world.notes, one at a time.
typedef enum { SORTING, CARRYING, EASING, SOLVING, FLYING, LANDING } Phase;

// Beyond a Body for each slot: the solver has one member more, and the calendar a few forecasts.
#define EXTRA_SPARE_BYTES (2 * sizeof(Body))

typedef struct {
  Vec size, gravity;
  Box fence; // the walls; on an open side, the limit of all lengths
  bool ready;
  unsigned open_sides; // a bit for each BunceWall
  double restitution, friction, rolling, drag, stop_speed;

  Ids ids;
  int32_t *slot_of; // by id
  Traits *traits;   // by id
  Extras *extras;   // by id, below extras_capacity
  int extras_capacity;
  Body *bodies;     // by slot
  Sketch *sketches; // by slot
  int slots;        // in use, REMOVED ones included

  int32_t *awake; // slots
  int awake_count, sleeper_count;
  bool has_light_sleepers; // some may not be calm, so that even a calm body can wake them
  unsigned awake_flags;    // every flag that an awake body may have, so that phases can be skipped

  double grain; // the least radius in the grid's main tier, when that was planned

  Phase phase;
  void *spare;    // as large as `bodies`
  int32_t *notes; // one for each body

  Slice slice;
  double budget;        // 0: the default
  double work_left;     // impacts and looks ahead, in this step
  double work_reserved; // the last of that, which busy bodies must leave to the others
  int impacts;
  bool exact;
} World;

extern World world;

INLINE Traits *traits_of(const Body *body) { return &world.traits[body->id]; }
INLINE Body *body_with_id(int id) { return &world.bodies[world.slot_of[id]]; }
INLINE int slot_of(const Body *body) { return (int)(body - world.bodies); }
HOT Body *awake_body(int index) { return &world.bodies[world.awake[index]]; }
INLINE Extras *extras_of(const Body *body) { return &world.extras[body->id]; }
INLINE bool has_gravity(void) { return !is_zero(world.gravity); }

// A body's acceleration in free flight.
HOT Vec pull_on(const Body *body) {
  return RARELY(body->flags & FORCED) ? extras_of(body)->pull : world.gravity;
}

INLINE bool is_pulled(const Body *body) { return !is_zero(pull_on(body)); }

INLINE Filter filter_of(const Body *body) {
  return RARELY(body->flags & FILTERED) ? extras_of(body)->filter : USUAL_FILTER;
}

INLINE bool filters_agree(Filter a, Filter b) {
  return !IS_FULL || (a.category & b.mask && b.category & a.mask);
}

INLINE void *spare_for(Phase phase) {
  ASSERT(world.phase == phase);
  return world.spare;
}

INLINE int32_t *notes_for(Phase phase) {
  ASSERT(world.phase == phase);
  return world.notes;
}

HOT void raise_flags(Body *body, unsigned flags) {
  body->flags |= flags;
  world.awake_flags |= flags;
}

// The normal points from the body to what it presses on.
HOT void mark_pressed(Body *body, Vec normal) {
  raise_flags(body, dot(pull_on(body), normal) > 0 ? PRESSED | SUPPORTED : PRESSED);
}

// Where the centre of a circle may be. One that does not fit is held to the middle.
HOT Box room_for(double radius) {
  Vec inset = vec_min(both(radius), (world.fence.high - world.fence.low) * 0.5);
  return (Box){world.fence.low + inset, world.fence.high - inset};
}

void body_set_spin(Body *body, double spin);
void body_set_angle(Body *body, double angle);

#endif
