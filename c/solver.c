// Soft contacts, solved in sub-steps, four at a time. The scheme is Erin Catto's "soft step": each
// sub-step solves once with a spring that pushes overlaps out, moves, and solves once more without,
// which takes the spring's work back out of the velocities.
#include "solver.h"

#define STIFFNESS 565.0F // rad/s: 90 Hz, a quarter of the rate of sub-steps
#define DAMPING_RATIO 10.0F
#define FASTEST_PUSH_OUT 60.0F // px/s

#define HAND_TIME_CONSTANT 0.02 // s
#define HAND_ACCELERATION 1e5   // px/s^2

// How a pass treats contacts that overlap.
typedef struct {
  float push_out_rate; // 1/s
  float give;          // the share of its impulse that a contact sheds; 0 is rigid
} Softness;

// An implicit spring and damper, written as a constraint.
static Softness spring(float substep) {
  float damping = 2 * DAMPING_RATIO + substep * STIFFNESS;
  return (Softness){STIFFNESS / damping, 1 / (1 + substep * STIFFNESS * damping)};
}

INLINE void add_to_velocities(Member *const members[4], Transposed change) {
  members[0]->velocity += change.lane[0];
  members[1]->velocity += change.lane[1];
  members[2]->velocity += change.lane[2];
  members[3]->velocity += change.lane[3];
}

// The same physics as in collide.c, with e = 0 and the impulses accumulated.
INLINE void solve_batch(Batch *batch, Member *members, Softness softness, float rate) {
  Member *a[] = {&members[batch->a[0]], &members[batch->a[1]], &members[batch->a[2]],
                 &members[batch->a[3]]};
  Member *b[] = {&members[batch->b[0]], &members[batch->b[1]], &members[batch->b[2]],
                 &members[batch->b[3]]};
  Quad sign = {1, 1, -1, 0}; // rims that turn the same way slip against each other
  Transposed closing =
      transpose(a[0]->velocity - b[0]->velocity * sign, a[1]->velocity - b[1]->velocity * sign,
                a[2]->velocity - b[2]->velocity * sign, a[3]->velocity - b[3]->velocity * sign);
  Transposed closed = transpose(a[0]->shift - b[0]->shift, a[1]->shift - b[1]->shift,
                                a[2]->shift - b[2]->shift, a[3]->shift - b[3]->shift);
  Quad nx = batch->nx, ny = batch->ny;
  Quad gap = batch->gap - (closed.lane[X] * nx + closed.lane[Y] * ny);

  // A pair may close as fast as just uses up its gap. One that overlaps must part.
  Quad allowed =
      quad_max(gap * rate, quad_max(gap * softness.push_out_rate, all(-FASTEST_PUSH_OUT)));
  Quad give = (Quad)((gap < 0) & (QuadInt)all(softness.give));
  Quad push = batch->push + (closing.lane[X] * nx + closing.lane[Y] * ny - allowed);
  push = quad_max(push - push * give, all(0));

  Quad slip = closing.lane[Y] * nx - closing.lane[X] * ny + closing.lane[RIM],
       grip = batch->friction * push;
  Quad rub = quad_min(quad_max(batch->rub + slip * (1.0F / 3), -grip), grip);

  Quad more_push = push - batch->push, more_rub = rub - batch->rub;
  batch->push = push;
  batch->rub = rub;
  Quad x = more_push * nx - more_rub * ny, y = more_push * ny + more_rub * nx, rim = -2 * more_rub;
  Quad share_a = batch->share_a, share_b = 1 - share_a;
  add_to_velocities(a, transpose(-x * share_a, -y * share_a, rim * share_a, more_push * share_a));
  add_to_velocities(b, transpose(x * share_b, y * share_b, rim * share_b, more_push * share_b));
}

static OUT_OF_LINE void solve_batches(Batch *batch, int count, int direction, Softness softness) {
  Member *members = member(0);
  float rate = 1 / solver.substep;
  for (; count > 0; count--, batch += direction) solve_batch(batch, members, softness, rate);
}

// Walls and obstacles are rigid and come last, so nothing sinks into them.
static void solve_contacts(const Group *group, Softness softness) {
  solve_batches(solver.batches, group->pair_batches, 1, softness);
  softness.give = 0;
  solve_batches(solver.batches + batch_capacity() - 1, group->fixed_batches, -1, softness);
}

// Closes on the goal exponentially, but no faster than the hand could still stop.
static void pull(Member *held) {
  const Body *body = body_of(held);
  Vec goal = vec_clamp(traits_of(body)->goal, room_for(body->radius));
  Vec way = goal - body->position - (Vec){held->shift[X], held->shift[Y]};
  Vec wanted = limit_length(way / (HAND_TIME_CONSTANT + solver.substep / 2),
                            sqrt(1.6 * HAND_ACCELERATION * length(way)));
  Vec before = {held->pull[X], held->pull[Y]}, velocity = {held->velocity[X], held->velocity[Y]};
  Vec after = limit_length(before + wanted - velocity, HAND_ACCELERATION * solver.substep);
  for (int axis = X; axis <= Y; axis++) {
    held->pull[axis] = (float)after[axis];
    held->velocity[axis] += (float)(after[axis] - before[axis]);
  }
}

// A sub-step starts by repeating the gravity and the impulses of the one before. Their sum is just
// what each body gained in it, so this warm start needs no pass over the contacts.
INLINE void warm_start(Member *member, bool any_held) {
  Quad gain = member->velocity - member->before;
  member->before = member->velocity;
  member->velocity += gain;
  if (RARELY(any_held && body_of(member)->flags & HELD)) {
    pull(member);
    return;
  }
  Quad most = all(member->limit * fabsf(gain[LOAD]));
  float brake = quad_min(quad_max(all(member->brake + member->velocity[RIM]), -most), most)[0];
  member->velocity[RIM] -= brake - member->brake;
  member->brake = brake;
}

void solve_group(const Group *group) {
  Member *first = member(group->first), *end = member(group->end);
  Softness rigid = {0, 0};
  // Without a load, overlaps are for easing. Where there is no room, springs would only shiver.
  Softness softness = group->loaded && !group->stuck ? spring(solver.substep) : rigid;
  for (int substep = 0; substep < solver.substeps; substep++) {
    for (Member *each = first; each < end; each++) warm_start(each, group->flags & HELD);
    solve_contacts(group, softness);
    for (Member *each = first; each < end; each++) each->shift += each->velocity * solver.substep;
    solve_contacts(group, rigid);
  }
}
