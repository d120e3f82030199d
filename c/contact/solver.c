// Rigid contacts, solved by sequential impulses in sub-steps, four at a time.
//
// The right impulses are those that leave the least kinetic energy. One pass over the contacts
// moves toward them only locally, so each sub-step starts from the impulses of the one before (a
// warm start), scaled by the factor that does best. With u the velocities before any impulse and p
// what the old impulses add, the energy of u + f p is least at
//
//     f = -(u . p) / (p . p),   with the masses as weights.
//
// So a load that grows is met at once through the whole depth of a pile, and one that ends (gravity
// is switched off, a hand lets go) leaves nothing to spring back. No impulses at all, f = 0, is
// among the choices, and each contact's own correction takes more energy away, so the solver adds
// none. A surface that moves adds its work to -(u . p), which is the same sum in its own frame.
//
// An island with a rim is not closed: much of its load is the weight of sleepers. The best f for
// the members alone would shed that, and all above would wake and drop. So the sum takes in an
// estimate of what the sleepers would gain if they were free: (f - 1) r for each push r on one,
// which adds r . r above and below the line. That holds f near 1, and lets the rim do work.
#include "contact/solver.h"

#include "contact/batch.h"
#include "contact/hand.h"
#include "contact/surfaces.h"

// How the lanes of a velocity count toward twice the energy. A disk's rim counts half.
static const Quad ENERGY = {1, 1, 0.5F, 0};

INLINE Quad slip_of(const Batch *batch, Transposed closing) {
  return closing.lane[Y] * batch->nx - closing.lane[X] * batch->ny + closing.lane[EDGE_SPEED];
}

typedef struct {
  Quad along, across; // the sums for -(u . p) and p . p
} Fit;

// The part of -(u . p) that is friction sliding along boundaries. More load would dissipate more
// there, but is not what keeps bodies apart: left in, it would wedge a pile that falls between
// walls.
static float sliding_work(const Island *island) {
  Member *members = member(GROUND);
  Quad work = {0};
  for (int i = island->pair_batches; i < batch_count(island); i++) {
    const Batch *batch = batch_at(island, i);
    Ends a = ends_of(members, batch->a);
    Quad mass = {a.lane[0]->mass, a.lane[1]->mass, a.lane[2]->mass, a.lane[3]->mass};
    Transposed u = transpose(a.lane[0]->unpushed, a.lane[1]->unpushed, a.lane[2]->unpushed,
                             a.lane[3]->unpushed);
    Quad rubbing = mass * batch->rub * slip_of(batch, u);
    work += quad_max(rubbing, all(0)); // a contact that grips has no slip to speak of
  }
  return sum_of(work);
}

// Scales what the contacts have added to the members, and returns the factor.
static float rescale(const Island *island, Fit fit, float *growth_left) {
  // Impulses that cancel, as in a row between two walls, would otherwise be free to grow.
  float across = sum_of(fit.across * ENERGY) + COMPLIANCE * fit.across[LOAD];
  float along = sum_of(fit.along * ENERGY);
  if (IS_FULL) {
    float rim = (float)(island->rim_load * square(island->substep));
    along += rim;
    across += rim;
  }
  float best = along / across;
  if (best > 1) best = (float)greater(1, best - sliding_work(island) / across);
  float factor = best > 0 ? (float)lesser(best, *growth_left) : 0;
  if (factor > 1) *growth_left /= factor;
  for (Member *each = member(1), *end = each + island->members; each < end; each++) {
    each->pushes *= factor;
  }
  return factor;
}

// Rims that turn the same way slip against each other, so their speeds add.
INLINE Transposed closing_velocity(Ends a, Ends b) {
  Quad sign = {1, 1, -1, 0};
  return transpose(velocity_of(a.lane[0]) - velocity_of(b.lane[0]) * sign,
                   velocity_of(a.lane[1]) - velocity_of(b.lane[1]) * sign,
                   velocity_of(a.lane[2]) - velocity_of(b.lane[2]) * sign,
                   velocity_of(a.lane[3]) - velocity_of(b.lane[3]) * sign);
}

typedef struct {
  float factor;     // by which the members' pushes have been scaled since the last
  float relaxation; // 1, or more to overshoot each correction
  // 1/s at which a pair may close its gap: all of it in the time solved for, unless it already
  // bears a load. The hair's gap that opens as a pile rings would otherwise drop the whole of that.
  float closing_rate, loaded_closing_rate;
  float time; // s since the slice began
} Pass;

static Pass pass_for(float time, float duration, float factor) {
  float rate = 1 / duration;
  return (Pass){factor, 1, rate, (float)lesser(rate, CLOSING_RATE), time};
}

// The same physics as in flight/collide.c, with e = 0 and the impulses accumulated.
INLINE void solve_batch(Batch *batch, Ends a, Ends b, Pass pass) {
  Transposed closing = closing_velocity(a, b);
  Quad old_push = batch->push * pass.factor, old_rub = batch->rub * pass.factor;

  Quad rate = quad_select(old_push > 0, all(pass.loaded_closing_rate), all(pass.closing_rate));
  Quad excess = along_normal(batch, closing) - quad_max(present_gap(batch, a, b), all(0)) * rate;
  Quad push = quad_max(old_push + excess * pass.relaxation, all(0));
  Quad rub = quad_clamp(old_rub + slip_of(batch, closing) * (1.0F / 3), batch->friction * push);
  batch->push = push;
  batch->rub = rub;
  apply_impulses(batch, a, b, push - old_push, rub - old_rub);
}

typedef enum { FORWARD = 1, BACKWARD = -1 } Order; // of the pairs; boundaries have the last word

static OUT_OF_LINE void solve_contacts(const Island *island, Pass pass, Order order) {
  Member *members = member(GROUND);
  int plain = IS_FULL ? island->pair_batches : 0; // nearly all, and a loop of their own is faster
  for (int left = plain, i = order == FORWARD ? 0 : plain - 1; left > 0; left--, i += order) {
    Batch *batch = &batches[i];
    solve_batch(batch, ends_of(members, batch->a), ends_of(members, batch->b), pass);
  }
  Moment moment;
  moment_start(&moment, pass.time);
  for (int i = plain, count = batch_count(island); i < count; i++) {
    Batch *batch = batch_at(island, i);
    Ends b =
        has_surfaces(island) ? surface_ends(island, batch, &moment) : ends_of(members, batch->b);
    solve_batch(batch, ends_of(members, batch->a), b, pass);
  }
}

// Plain passes take n^2 to carry a blow through a row of n bodies. Over-relaxed by the classic
// 2 / (1 + pi / n), they take about n for each two digits.
//
// A pile that lands collapses in slice after slice. Whatever its size, it gains little after some
// 20 passes, and the sub-steps take up the rest with its load. It is told from a row by its loops
// of contacts, of which it has about one for each body. With no force there is no such load, and
// what fewer passes leave would shift the bodies, so it gets them all.
void solve_blow(const Island *island) {
  int loops = island->forced ? island->neighbours / 2 - island->members + 1 : 0;
  double row = island->members / (1 + LOOP_SHORTCUT * loops);
  double passes = lesser(BLOW_ROUNDS * row, BLOW_WORK / (batch_count(island) + 1.0));
  Pass pass = pass_for(0, island->substep * (float)island->substeps, 1);
  pass.relaxation = (float)greater(1, 2 / (1 + PI * BLOW_ROUNDS / passes));
  for (int done = 0; done < passes; done++) solve_contacts(island, pass, FORWARD);
  for (Member *each = member(1); each <= member(island->members); each++) {
    each->shift[LOAD] = each->pushes[LOAD];
    absorb_pushes(each);
    each->pushes = (Quad){0};
  }
}

static void pull_held(const Island *island) {
  for (int index = 1; index <= island->members; index++) {
    const Body *body = body_of(index);
    if (!(body->flags & HELD)) continue;
    Member *held = member(index);
    Vec position = body->position + xy_of(held->shift);
    Vec pull = hand_pull(body, position, xy_of(held->unpushed), island->substep);
    held->force[X] = (float)(pull[X] * island->substeps);
    held->force[Y] = (float)(pull[Y] * island->substeps);
  }
}

static Fit apply_forces(const Island *island) {
  Fit fit = {0};
  float part = 1 / (float)island->substeps;
  for (Member *each = member(1), *end = each + island->members; each < end; each++) {
    Quad force = {each->force[X], each->force[Y], 0, 0};
    each->unpushed += force * part - quad_clamp(each->unpushed, (Quad){0, 0, each->brake, 0});
    Quad weighted = each->pushes * each->mass;
    fit.along -= weighted * each->unpushed;
    fit.across += weighted * each->pushes;
  }
  return fit;
}

// In a crease, a pass moves only a share sin^2 a of a load from one face to the other, where a is
// the angle between them. Meanwhile the face that a body is leaving still pushes it on, and would
// keep it rocking for ever. A large island takes that up in its other contacts.
INLINE int passes_for(const Island *island) {
  return island->has_crease ? 1 + CREASE_WORK / batch_count(island) : 1;
}

// Each member's pushes stay from one sub-step to the next, so the warm start needs no pass over the
// contacts.
//
// In a pass, a contact hears at once of those before it, and a sub-step late of those after it.
// Round a loop of contacts that bias can drive a wave, at any rate of sub-steps. Friction damps it;
// with none, light bodies among heavy ones would ring for ever. A pass back cancels the bias. To
// take the two orders in turns would be cheaper, but then their beat shakes the pile.
void solve_slice(const Island *island) {
  // With false masses there is no one energy to go by, and a larger push could add to the true one.
  // And where a moving surface leaves no room, no push is large enough.
  float growth_left = island->has_false_masses || is_driven(island) ? 1 : MOST_GROWTH;
  int passes = passes_for(island);
  for (int substep = 0; substep < island->substeps; substep++) {
    if (island->flags & HELD) pull_held(island);
    float time = island->substep * (float)substep;
    float work = has_surfaces(island) ? follow_surfaces(island, time) : 0;
    Fit fit = apply_forces(island);
    fit.along[X] += work;
    Pass pass = pass_for(time, island->substep, rescale(island, fit, &growth_left));
    for (int done = 0; done < passes; done++, pass.factor = 1)
      solve_contacts(island, pass, FORWARD);
    if (IS_FULL && island->is_solved_both_ways) solve_contacts(island, pass, BACKWARD);
    for (Member *each = member(1), *end = each + island->members; each < end; each++) {
      each->shift += velocity_of(each) * island->substep;
      absorb_pushes(each);
    }
  }
  if (has_surfaces(island)) ground_surfaces(island);
}
