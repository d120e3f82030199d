// The state of the one world, and the vocabulary that the rest of the core shares.
#ifndef BUNCE_WORLD_H
#define BUNCE_WORLD_H

#include "bunce.h"
#include "ids.h"
#include "vec.h"

#define STOP_SPEED 0.5       // px/s; drag brings a body this slow to a full stop
#define OVERLAP_EPSILON 1e-6 // px; rounding stays far below this

// The flags after the four public ones.
enum {
  AWAKE = BUNCE_AWAKE,
  HELD = BUNCE_HELD,
  WALKING = BUNCE_WALKING,
  SUPPORTED = BUNCE_SUPPORTED,
  PUBLIC_FLAGS = 15,

  REMOVED = 1 << 4,      // an empty slot, until the next sort
  SPINNING = 1 << 5,     // spin is not 0
  OWN_MATERIAL = 1 << 6, // restitution or friction is not the world's
  CROWDED = 1 << 7,      // may overlap something, and so is for easing to look at
  HOT = 1 << 8,          // its impacts were coming without end
  PRESSED = 1 << 9,      // the solver pushed on it in the latest slice
  SQUEEZED = 1 << 10,    // pressed, in a group with a held body
  GROUPED = 1 << 11,     // on the list of a flood fill: the solver's, easing's, or of riders
  STEERED = 1 << 12,     // in this flight, its velocity is only a path: see Traits.true_velocity
  CARRIED = 1 << 13,     // an obstacle has moved it since the last slice
  DROWSY = 1 << 14,      // about to be put to sleep
  NUDGED = 1 << 15,      // easing wants it to make way

  // A soft body is the solver's business: flight lets its slow impacts pass.
  SOFT = HOT | PRESSED | HELD,
};

typedef struct {
  int32_t x, y;
} Cell;

// What the inner loops need of a body, in one cache line. Bodies lie sorted by cell, so a body's
// index, its slot, changes from step to step; its id does not.
typedef struct {
  Vec position; // in flight: where its present path was at the start of the slice
  Vec velocity;
  double radius;
  double inverse_mass;
  Cell cell;
  int32_t id;
  uint16_t flags;
  uint8_t tier;    // of the grid
  uint8_t strikes; // impacts in this slice that lost energy or involved a soft body
} Body;

// The rest of a body, by id. Free flight never touches it.
typedef struct {
  Vec goal;          // held or walking: the point that it makes for
  Vec true_velocity; // while STEERED
  double mass, angle, spin;
  double restitution, friction; // negative: the world's
  double walk_due; // px: blocked, if it is still this far from its goal after the slice
  float walk_speed;
  float rest_time;    // s for which it has been nearly still in the solver
  float pressed_time; // s for which it has been PRESSED
  int32_t carrier;    // while CARRIED: the obstacle
} Traits;

// A step is cut into equal slices. Drag keeps paths straight, so flight counts not in time t but in
// progress s = (1 - exp(-k t)) / k, in which every free body moves uniformly. Without drag, s = t.
typedef struct {
  double start, duration; // s
  double span;            // the progress at its end
  double lead;            // a falling body flies along the chord of its arc, at v + gravity * lead
} Slice;

typedef struct {
  bool ready;
  Vec size, gravity;
  double restitution, friction, drag;
  double resting_speed; // px/s: a soft body's impacts below this are resting contact

  Ids ids;
  int32_t *slot_of; // by id
  Traits *traits;   // by id
  Body *bodies;     // by slot
  int32_t *scratch; // one for each body, for whichever phase is running
  Quad *sketches;   // by slot: see sieve.h
  int slots;        // in use, REMOVED ones included
  void *spare;      // as large as `bodies`; the sort, the solver and flight use it in turn

  int32_t *awake; // slots
  int awake_count, sleeper_count;
  unsigned awake_flags; // every flag that an awake body may have, so that phases can be skipped

  Slice slice;
  double budget;    // 0: the default
  double work_left; // impacts and looks ahead, in this step
  int impacts;
  bool exact;
} World;

extern World world;

// Whatever a body can meet is named by one integer: a body is 0 or more, and then come these.
enum { FIRST_WALL = -1, FIRST_OBSTACLE = -5 }; // both count downward

INLINE Traits *traits_of(const Body *body) { return &world.traits[body->id]; }
INLINE Body *body_with_id(int id) { return &world.bodies[world.slot_of[id]]; }
INLINE int slot_of(const Body *body) { return (int)(body - world.bodies); }
INLINE Body *awake_body(int index) { return &world.bodies[world.awake[index]]; }
INLINE bool has_gravity(void) { return !is_zero(world.gravity); }

INLINE void raise_flags(Body *body, unsigned flags) {
  body->flags |= flags;
  world.awake_flags |= flags;
}

// Where the centre of a circle may be. One that does not fit is held to the middle.
INLINE Box room_for(double radius) {
  Vec low = vec_min(both(radius), world.size * 0.5);
  return (Box){low, world.size - low};
}

// Checks of the caller's numbers. NaN fails them all.
INLINE bool within(double value, double low, double high) { return value >= low && value <= high; }
bool is_count(double value, double most);
bool is_point(Vec point);
bool is_velocity(Vec velocity);

// The status of a call that needs a world and valid arguments.
int status_if(bool valid);

#endif
