// An island is a set of awake bodies that contacts join. They are the first in the roster, and
// nothing bears on them but boundaries and its rim, which follows them there.
#ifndef BUNCE_ISLAND_H
#define BUNCE_ISLAND_H

#include "contact/roster.h"

typedef struct {
  int members;
  int neighbours; // contacts between its members, counted from both ends
  unsigned flags; // of all its bodies
  bool braced;    // a boundary or the rim carried some of its load in the last slice
  bool jammed;    // there is no room for some of it
  bool forced;    // gravity, a hand or a written velocity acts on some of it in this slice
  bool swept;     // a hand in it is sweeping along
  // The slice is too short to tell the loads by, and brings no written force. So the island is
  // solved, but its loads and its times of rest stay as they were.
  bool is_fleeting;
  bool grips;               // some of it has friction
  bool is_solved_both_ways; // see solve_slice
  int substeps;
  float substep;   // s
  double rim_load; // over its pushes on sleepers, the sum of mass * (px/s^2)^2

  // From pack_contacts. Pairs of bodies fill the batches from the front, and boundaries from the
  // back.
  int pair_batches, boundary_batches, batch_limit;
  int driver;            // a moving boundary that it touches, or GROUND
  bool is_restless;      // it touches a boundary that must be followed: see surfaces.h
  bool has_crease;       // a body lies in an obtuse corner between two boundaries
  bool has_false_masses; // some contact counts a body as other than it is

  // From unpack_contacts.
  bool capped;       // a boundary lies over some of it, so it may have no room to rise
  double strain;     // px^2: the squares of its overlaps, beyond those of rest
  bool is_spreading; // its rim is about to be woken

  int rested_members; // from count_rest: those that have been still for long enough to sleep
} Island;

// Lists all that contacts join to a seed.
Island gather_island(Body *seed);

// A body in an island. Each Quad is x, y, the speed of its edge, and a load.
typedef struct {
  // The two parts of its velocity are kept apart, so that the pushes on a fast body lose no digits.
  Quad unpushed; // what it would be with no contacts in this sub-step
  union {
    Quad pushes; // while solving: what they add to that; the load is the sum of their sizes
    Quad up;   // in unpack_contacts: the unit vector against the force on it, or 0; then its radius
    Quad lift; // in push_out_overlaps: how far that moves it
  };
  Quad shift;     // the velocity, summed over time: x and y are how far it has moved in this slice
  float force[2]; // what gravity and other forces add to its velocity in the slice
  union {
    float brake;      // the most that rolling resistance takes off its edge in a sub-step
    uint32_t batches; // before that, in pack_contacts: see lanes.h
    int32_t hops;     // after solving: see hops.h
  };
  union {
    float mass;
    int32_t next; // after solving: see hops.h
  };
} Member;

enum { EDGE_SPEED = 2, RADIUS = 2, LOAD = 3 }; // lanes, after X and Y
enum { GROUND = 0 }; // the member that stands for every boundary; the bodies follow it

INLINE bool has_surfaces(const Island *island) { return IS_FULL && island->is_restless; }
INLINE bool is_driven(const Island *island) { return IS_FULL && island->driver != GROUND; }

INLINE Member *member(int index) { return (Member *)spare_for(SOLVING) + index; }
HOT Body *body_of(int index) { return roster_body(index - 1); }
HOT int member_of(const Body *body) { return roster_index(body) + 1; }

INLINE Quad velocity_of(const Member *member) { return member->unpushed + member->pushes; }

HOT Vec force_on(const Member *member) { return (Vec){member->force[X], member->force[Y]}; }

// Between sub-steps: the greatest of its speeds along the axes and at its edge.
INLINE double speed_of(const Member *member) {
  return greater(extent(xy_of(member->unpushed)), fabsf(member->unpushed[EDGE_SPEED]));
}

// Makes the pushes so far a part of its motion.
INLINE void absorb_pushes(Member *member) {
  member->unpushed = velocity_of(member) * (Quad){1, 1, 1, 0};
}

#endif
