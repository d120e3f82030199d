// Hands groups from flight to the solver and back.
#include "body.h"
#include "ease.h"
#include "flight.h"
#include "grid.h"
#include "material.h"
#include "rows.h"
#include "sleep.h"
#include "solver.h"

_Static_assert(sizeof(Member) <= sizeof(Body), "members live in world.spare");

#define SUBSTEPS_PER_SECOND 360
#define SHORTEST_SUBSTEP 1e-9F // s
#define WIDEST_MASS_RATIO 128  // an iterative solver cannot hold up more against a wall

#define SLEEP_SPEED 2.0 // px/s, under a gravity of 1000
#define SLEEP_TIME 0.4  // s under load
#define NAP_TIME 0.05   // s without

#define STRAIN_PATIENCE 3.0 // s

// Rolling resistance, as a share of the load. It sets in as a body stays on the ground, so a short
// roll is nearly ideal and a long one still ends.
#define ROLLING_RESISTANCE 0.05
#define ROLLING_ONSET 3.0 // s
#define ROLLING_DRAG 2.0  // 1/s on the spin, after the onset: for one that spins wildly in a pile

Solver solver;

static double drag_decay(const Body *body) {
  return body->flags & (HELD | WALKING) ? 1 : fade_at(world.slice.span);
}

// The velocity that a member starts from: drag has taken its toll for the whole slice.
static Quad starting_velocity(const Body *body) {
  double decay = drag_decay(body);
  return (Quad){(float)(body->velocity[X] * decay), (float)(body->velocity[Y] * decay),
                (float)(traits_of(body)->spin * body->radius), 0};
}

// A group that is jammed from wall to wall stops along that axis at once; the solver would leave a
// long row ringing. An overfull box has no true state of rest to find, so it is made to go still.
static void calm(const Group *group) {
  Vec kept = both(group->stuck ? 0.5 : 1);
  if (!group->loaded && group->flags & HOT) {
    kept = (Vec)((VecMask)kept & (group->bracing.high - group->bracing.low < 1.99));
  }
  if (!any(kept != 1)) return;
  world.exact = false;
  for (int index = group->first; index < group->end; index++) {
    Body *body = body_of(member(index));
    if (body->flags & HELD) continue;
    body->velocity *= kept;
    if (group->stuck) traits_of(body)->spin /= 2;
  }
}

static void prepare_members(const Group *group) {
  const Body *lightest = body_of(member(group->first));
  for (int index = group->first; index < group->end; index++) {
    const Body *body = body_of(member(index));
    if (body->inverse_mass > lightest->inverse_mass) lightest = body;
  }
  double least_inverse = group->fixed_batches > 0 ? lightest->inverse_mass / WIDEST_MASS_RATIO : 0;
  Vec fall = world.gravity * (world.slice.span / solver.substeps);

  for (Member *each = member(group->first); each < member(group->end); each++) {
    const Body *body = body_of(each);
    bool held = body->flags & HELD;
    double onset = square(lesser(1, traits_of(body)->pressed_time / ROLLING_ONSET));
    each->velocity = each->before = starting_velocity(body);
    if (!held) each->before -= (Quad){(float)fall[X], (float)fall[Y], 0, 0};
    each->shift = (Quad){0};
    // In a steady push, only a held body's width spreads the load.
    double inverse_mass = held ? held_inverse_mass(body, lightest, body->radius / lightest->radius)
                               : body->inverse_mass;
    each->inverse_mass = (float)greater(least_inverse, inverse_mass);
    each->limit = (float)(2 * ROLLING_RESISTANCE * lesser(1, 3 * friction_of(body)) * onset);
    each->brake = 0;
    solver.memories[body->id].count = 0;
  }
}

// Shares out each contact, and enters what it remembered as if a sub-step had just applied it.
static void prepare_contacts(const Group *group) {
  bool let_go = (group->flags & (SQUEEZED | HELD)) == SQUEEZED; // the hand's force has gone
  for (int index = 0; index < group->pair_batches + group->fixed_batches; index++) {
    Batch *batch = batch_at(group, index);
    if (let_go) batch->push = batch->rub = (Quad){0};
    for (int lane = 0; lane < 4 && batch->a[lane]; lane++) {
      Member *a = member(batch->a[lane]), *b = member(batch->b[lane]);
      float share_a = batch->share_a[lane] = a->inverse_mass / (a->inverse_mass + b->inverse_mass);
      float nx = batch->nx[lane], ny = batch->ny[lane];
      float push = batch->push[lane], rub = batch->rub[lane];
      Quad on_b = {push * nx - rub * ny, push * ny + rub * nx, -2 * rub, push};
      a->before -= on_b * (Quad){-1, -1, 1, 1} * share_a;
      b->before -= on_b * (1 - share_a);
    }
  }
}

// Remembers the forces, and notes who rests on what. Returns the deepest overlap.
static float review_contacts(const Group *group) {
  float deepest = 0;
  // In a very short sub-step, a bump would pass for an enormous force.
  float per_second = (float)lesser(1 / solver.substep, 2 * SUBSTEPS_PER_SECOND);
  for (int index = 0; index < group->pair_batches + group->fixed_batches; index++) {
    const Batch *batch = batch_at(group, index);
    for (int lane = 0; lane < 4 && batch->a[lane]; lane++) {
      deepest = (float)greater(deepest, -batch->gap[lane]);
      if (batch->push[lane] == 0) continue;
      Body *a = body_of(member(batch->a[lane]));
      double downward = dot((Vec){batch->nx[lane], batch->ny[lane]}, world.gravity);
      if (downward > 0) a->flags |= SUPPORTED;
      if (downward < 0 && batch->b[lane]) body_of(member(batch->b[lane]))->flags |= SUPPORTED;

      Memory *memory = &solver.memories[a->id];
      if (!group->loaded || memory->count == REMEMBERED) continue;
      memory->contacts[memory->count++] = (Remembered){
          batch->other[lane], batch->push[lane] * per_second, batch->rub[lane] * per_second};
    }
  }
  return deepest;
}

// Gives a body its path and its final velocity. Only the solver's change to the velocity is added,
// so what it did not touch keeps every bit. Returns how fast the body still moves.
static double hand_back(const Member *solved, const Group *group) {
  Body *body = body_of(solved);
  Traits *traits = traits_of(body);
  if (solved->velocity[LOAD] == 0 && !(body->flags & HELD)) { // nothing pushed it: it flies free
    traits->pressed_time = 0;
    rows_publish(body); // it may have lost SUPPORTED, and landing will see nothing unusual in it
    return extent(body->velocity) + fabs(traits->spin) * body->radius;
  }
  Quad start = starting_velocity(body), change = solved->velocity - start;
  Quad mean = solved->shift / (solver.substep * (float)solver.substeps) - start;
  Vec velocity = body->velocity * drag_decay(body);
  Vec final = velocity + (Vec){change[X], change[Y]};
  // What is left of a jam's speed is the solver's own error, and would drift for ever.
  bool jammed = !group->loaded && group->fixed_batches > 0 && extent(final) < STOP_SPEED;
  steer(body, jammed ? ORIGIN : final);
  velocity += (Vec){mean[X], mean[Y]};
  body->velocity = velocity * (world.slice.duration / world.slice.span);
  bool bogged = traits->pressed_time > ROLLING_ONSET && friction_of(body) > 0;
  double spin = traits->spin + change[RIM] / body->radius;
  body_set_spin(body, bogged ? spin * (1 - ROLLING_DRAG * world.slice.duration) : spin);
  raise_flags(body, PRESSED | (group->flags & HELD ? SQUEEZED : 0));
  traits->pressed_time += (float)world.slice.duration;
  world.exact = false;
  return greater(greater(extent(velocity), extent(traits->true_velocity)),
                 fabsf(solved->velocity[RIM]));
}

// The speed below which a member counts as still.
static double stillness_of(const Group *group) {
  if (group->flags & HELD) return STOP_SPEED;
  if (group->stuck) return world.resting_speed;
  return has_gravity() ? lesser(1, length(world.gravity) / 1000) * SLEEP_SPEED : STOP_SPEED;
}

// A group sleeps as one, when all of it has been nearly still for a while and something holds it.
static void finish_group(const Group *group) {
  for (int index = group->first; index < group->end; index++) {
    body_of(member(index))->flags &= ~(HOT | PRESSED | SQUEEZED | SUPPORTED);
  }
  bool overlaps = review_contacts(group) > OVERLAP_EPSILON && !group->loaded;
  double still = stillness_of(group);

  float rested = INFINITY;
  for (const Member *each = member(group->first); each < member(group->end); each++) {
    Traits *traits = traits_of(body_of(each));
    bool is_still = hand_back(each, group) < still;
    traits->rest_time = is_still ? traits->rest_time + (float)world.slice.duration : 0;
    rested = (float)lesser(rested, traits->rest_time);
    if (overlaps) raise_flags(body_of(each), CROWDED);
  }

  bool held_in_place =
      group->fixed_batches > 0 || group->flags & HELD || (world.drag > 0 && !has_gravity());
  bool busy = group->flags & WALKING || ((overlaps || group->flags & CROWDED) && !group->stuck);
  bool bears_load = group->loaded && group->pair_batches + group->fixed_batches > 0;
  if (!held_in_place || busy || rested < (bears_load ? SLEEP_TIME : NAP_TIME)) return;
  for (int index = group->first; index < group->end; index++) {
    Body *body = body_of(member(index));
    if (!group->loaded) body->flags &= ~PRESSED;
    raise_flags(body, DROWSY);
  }
}

void settle(void) {
  const unsigned seeds = SOFT | CROWDED;
  if (!(world.awake_flags & seeds)) return;
  solver.substeps = (int)greater(1, ceil(world.slice.duration * SUBSTEPS_PER_SECOND - 1e-6));
  solver.substep = (float)greater(world.slice.duration / solver.substeps, SHORTEST_SUBSTEP);
  *member(0) = (Member){0};

  int members = 1;
  bool strained = false;
  int64_t scan_limit = grid_scan_limit();
  for (int i = 0; i < world.awake_count; i++) {
    Body *body = awake_body(i);
    if (!(body->flags & seeds) || body->flags & GROUPED) continue;
    Group group = gather_group(body, members, scan_limit);
    strained |= group.strained;
    group.stuck = (group.flags & CROWDED && ease_has_given_up()) ||
                  (group.strained && solver.strained_time > STRAIN_PATIENCE);
    calm(&group);
    prepare_members(&group);
    prepare_contacts(&group);
    solve_group(&group);
    finish_group(&group);
    members = group.end;
  }
  for (int index = 1; index < members; index++) body_of(member(index))->flags &= ~GROUPED;
  solver.strained_time = strained ? solver.strained_time + world.slice.duration : 0;
  prune_awake();
}
