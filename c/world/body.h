// What a body is.
#ifndef BUNCE_BODY_H
#define BUNCE_BODY_H

#include "base/edition.h"
#include "base/shorts.h"
#include "bunce.h"

enum {
  AWAKE = BUNCE_AWAKE,
  HELD = BUNCE_HELD,
  WALKING = BUNCE_WALKING,
  SUPPORTED = BUNCE_SUPPORTED,
  PUBLIC_FLAGS = AWAKE | HELD | WALKING | SUPPORTED,

  // These spare the inner loops a look at the body's traits.
  REMOVED = 1 << 4,      // an empty slot, until the next sort
  SPINNING = 1 << 5,     // spin is not 0
  OWN_MATERIAL = 1 << 6, // restitution or friction is not the world's
  STEERED = 1 << 7,      // its path in this slice is not that of a free body: see path.h

  PRESSED = 1 << 8,   // it is in lasting contact: something has just pushed on it
  INELASTIC = 1 << 9, // its impacts were coming without end, or a hand deadens its island
  CROWDED = 1 << 10,  // it may overlap something, and so is for easing to look at
  COVERED = 1 << 11,  // it is inside obstacles, and on its way out
  TRAPPED = 1 << 12,  // there is no way, so it passes through them until it is clear

  FILTERED = IS_FULL << 13, // its extras hold a filter other than the usual
  FORCED = IS_FULL << 14,   // they hold gravity of its own, or an attractor
  HEAPED = IS_FULL << 15,   // it lies in a heap, and passes through other bodies in this slice

  CONSTRAINED = PRESSED | INELASTIC | HELD | COVERED, // the solver's business
};

typedef struct {
  int32_t x, y;
} Cell;

// What the inner loops need of a body, in one cache line. Bodies lie sorted by cell, so a body's
// index, its slot, changes from step to step; its id does not.
typedef struct {
  Vec position, velocity; // between slices; within one, its path: see path.h
  double radius;
  double inverse_mass;
  Cell cell;
  unsigned id : 23;
  unsigned is_submerged : 1; // easing last found several bodies over its centre
  unsigned impacts : 8;      // in this slice, up to GIANT_IMPACTS
  uint16_t flags;
  uint8_t tier;    // of the grid
  uint8_t strikes; // impacts in this slice that lost energy, or one of the states below
} Body;

enum { SHOVED = STRIKES_TO_HALT + 1, CRUSHED }; // see shove in flight/flight.h

_Static_assert((int)BUNCE_MAX_CAPACITY <= 1 << 23, "an id has 23 bits");

typedef FourShorts Sketch; // see space/sketch.h

INLINE bool is_heaped(const Body *body) { return IS_FULL && RARELY(body->flags & HEAPED); }

// Whether it is awake, and between impacts nothing acts on it but the world's gravity and drag.
INLINE bool is_simple(const Body *body) {
  return (IS_FULL ? body->flags & ~(OWN_MATERIAL | FILTERED) : body->flags) == AWAKE;
}

enum { NO_CARRIER }; // every boundary has a negative name

// The rest of a body, by id. Free flight never touches it, and a pile only the first half.
typedef struct {
  union {
    Vec final_velocity; // STEERED: what it will have at the end of the slice; PRESSED: what it had
    Vec imbalance;      // asleep: px/s^2 by which the pushes on it have changed
  };
  double mass, angle, spin;
  float rest_time; // s for which it has been still in the solver
  union {
    int32_t carrier; // the boundary that it has ridden since the last slice, or NO_CARRIER
    int32_t shover;  // in flight, once it has been shoved: the last to do so
  };
  float leeway;     // px that it may move before its contacts are sought again
  float stall_time; // s since easing last made progress with its island

  double restitution, friction; // negative: the world's
  float walk_speed;
  union {
    float walk_due;   // walking: blocked, if it is still this many px from its goal after the slice
    float glide_left; // otherwise: px, before it gives up getting out of a heap
  };
  union {
    Vec goal;    // held or walking: the point that it makes for
    Vec heading; // otherwise: its glide out of a heap, as a share of the fastest
  };
} Traits;

typedef struct {
  uint16_t category, mask;
} Filter;

#define USUAL_FILTER ((Filter){1, BUNCE_MAX_FILTER})

// What few bodies have, by id. Only its flags say whether a body's entry counts, or even exists.
typedef struct {
  Vec gravity, attractor;
  Vec pull;         // px/s^2 from both, in this slice
  Vec first_error;  // px/s^2 by which the true pull differed from that as the slice began
  double stiffness; // 1/s^2
  Filter filter;
  bool has_gravity;
} Extras;

#endif
