// The solver takes what has no last impact: piles, jams, and the pull of a hand.
//
// It works on one group of touching bodies at a time. It moves nothing itself: it gives each body a
// path and a velocity to end with, and flight then checks those paths like any others.
#ifndef BUNCE_SOLVER_H
#define BUNCE_SOLVER_H

#include "world.h"

// A body in a group. Member 0 stands for everything fixed.
typedef struct {
  Quad velocity; // x, y, rim speed, and the sum of the pushes on it
  Quad before;   // the same, a sub-step ago
  Quad shift;    // x, y: how far it has moved in this slice
  float inverse_mass;
  int32_t slot;
  union {
    struct {
      float limit, brake; // rolling resistance: per unit of push, and as applied in a sub-step
    };
    float pull[2]; // if held: the hand's, in a sub-step
  };
} Member;

enum { RIM = 2, LOAD = 3 }; // lanes of Member.velocity, after X and Y

// Four contacts that share no body, so that they can be solved at once. An impulse is kept as the
// change that it makes to the relative velocity, which suits floats at any mass.
typedef struct {
  QuadInt a, b;  // members; 0 in an empty lane
  QuadInt other; // b's id, or the wall or obstacle
  Quad nx, ny;   // from a to b
  Quad gap;      // at the start of the slice
  Quad share_a;  // b's is the rest
  Quad friction;
  Quad push, rub; // in a sub-step: along the normal, and across it
} Batch;

// A contact's forces are remembered for the next slice, and through sleep, by the smaller of its
// bodies. No more than six circles as large as a circle can touch it.
enum { REMEMBERED = 6 };

typedef struct {
  int32_t other;
  float push, rub; // px/s^2
} Remembered;

typedef struct {
  int32_t count;
  Remembered contacts[REMEMBERED];
} Memory;

// Circles in a plane have at most three contacts each; there is room for three and a half.
enum { BATCH_BYTES_PER_BODY = sizeof(Batch) * 7 / 8, SPARE_BATCHES = 32 };

typedef struct {
  int first, end; // members
  // Contacts between bodies fill the batches from the front, and those with fixed things from the
  // back.
  int pair_batches, fixed_batches;
  unsigned flags; // of all its bodies
  Box bracing;    // the bounds of its normals to fixed things
  bool loaded;    // gravity or a hand keeps pressing it together
  bool strained;  // some of its bodies overlap by more than the weight of a pile explains
  bool stuck;     // there is no room for it, so it is made to go still
} Group;

typedef struct {
  Memory *memories; // by id
  Batch *batches;
  int substeps;
  float substep;        // s
  double strained_time; // s for which some group has been strained, with no change from outside
} Solver;

extern Solver solver;

INLINE Member *member(int index) { return (Member *)world.spare + index; }
INLINE Body *body_of(const Member *member) { return &world.bodies[member->slot]; }
INLINE int batch_capacity(void) { return world.ids.capacity * 7 / 8 + SPARE_BATCHES; }

// The pair batches come first, so that walls and obstacles have the last word.
INLINE Batch *batch_at(const Group *group, int index) {
  int fixed = index - group->pair_batches;
  return &solver.batches[fixed < 0 ? index : batch_capacity() - 1 - fixed];
}

// Finds, solves and hands back every group. It has nothing to do in a scene of free bodies.
void settle(void);

// Collects the bodies in slow contact with a seed, and so on outward, as members from `first` on.
Group gather_group(Body *seed, int first, int64_t scan_limit);

// Runs the sub-steps on members and batches that are ready for it.
void solve_group(const Group *group);

#endif
