// Obstacles that turn: the room that they take up in a slice, and when a body meets them.
#include "testing.h"

#include "base/angle.h"
#include "space/approach.h"
#include "world/path.h"

#define SLICE (1.0 / 60)

enum { SAMPLES = 200 };

TEST(a_direction_is_the_cosine_and_sine_to_the_last_digit) {
  for (int round = 0; round < 100000; round++) {
    double angle = uniform(-PI, PI) * pow(10, round % 2 ? 0 : uniform(-9, 0));
    Vec direction = direction_at(angle);
    assert_near(direction[X], cos(angle), 4e-16);
    assert_near(direction[Y], sin(angle), 4e-16 * lesser(1, fabs(angle)));
  }
}

TEST(a_shape_keeps_its_size_through_a_million_turns) {
  Obstacle bar = {.shape = {.centre = {3, 4}, .axis = {0.6, 0.8}}};
  for (int round = 0; round < 1000000; round++) bar.shape = shape_turned(&bar, 0.05);
  assert_near(length(bar.shape.axis), 1, 4e-16);
}

// A peg, a line, a box or an arc, up to 500 px from its pivot at the origin, at the start of a
// slice.
static Obstacle any_mover(int round, double spin) {
  init(1000, 1000, 0);
  world.slice = (Slice){.duration = SLICE, .span = SLICE, .stretch = 1};
  obstacles.mover_count = 1;
  Shape shape = {uniform_vec(-350, 350), direction_at(uniform(-PI, PI)), .radius = uniform(0, 5)};
  if (round % 4 == 1) shape.half = (Vec){uniform(0, 100), 0};
  if (round % 4 == 2) shape.half = uniform_vec(0, 50);
  if (round % 4 == 3) {
    shape.radius = 0;
    shape.ring = uniform(30, 100);
    shape.tip = direction_at(uniform(0.1, PI)) * shape.ring;
  }
  Vec pace = round % 3 ? ORIGIN : uniform_vec(-500, 500);
  return (Obstacle){.shape = shape, .is_moving = true, .spin = spin, .pace = pace};
}

TEST(the_bounds_hold_a_turning_obstacle_all_through_the_slice) {
  for (int round = 0; round < 4000; round++) {
    Obstacle mover = any_mover(round, (round % 5 < 2 ? -1 : 1) * pow(10, uniform(-1, 3)));
    Box bounds = obstacle_bounds(&mover);
    for (int i = 0; i <= SAMPLES; i++) {
      Shape shape = shape_at(&mover, SLICE * i / SAMPLES);
      Box now = shape_bounds(&shape);
      assert_true(box_holds(bounds, now.low) && box_holds(bounds, now.high));
    }
  }
}

// At 3 rad/s it goes 25 px along itself, and its ends sag by under a pixel.
TEST(the_bounds_of_a_piece_of_a_drum_grow_only_along_the_drum) {
  Obstacle piece = any_mover(1, 3);
  piece.shape = (Shape){.centre = {0, 500}, .axis = {1, 0}, .half = {4, 0}};
  Box bounds = obstacle_bounds(&piece);
  assert_near(bounds.high[X] - bounds.low[X], 34, 1);
  assert_near(bounds.high[Y] - bounds.low[Y], 1, 1);
}

static double gap_at(const Obstacle *mover, const Body *body, double time) {
  Shape shape = shape_at(mover, time);
  return shape_nearness(&shape, position_at(body, time), body->radius).gap;
}

// A body a few pixels from the surface at the time `since`. Every other one is borne along with it.
static Body body_beside(const Obstacle *mover, double since, bool is_borne) {
  Body body = {.radius = uniform(1, 15)};
  Shape shape = shape_at(mover, since);
  Vec place = shape.centre + direction_at(uniform(-PI, PI)) * uniform(0, 150);
  Nearness near = shape_nearness(&shape, place, body.radius);
  place += near.normal * (near.gap - pow(10, uniform(-2, 1)));
  body.velocity = is_borne ? surface_velocity(mover, place, since) + uniform_vec(-30, 30)
                           : uniform_vec(-1500, 1500);
  body.position = place - body.velocity * since;
  return body;
}

TEST(a_body_meets_a_turning_obstacle_when_it_first_touches) {
  int hits = 0, misses = 0;
  for (int round = 0; round < 20000; round++) {
    Obstacle mover = any_mover(round, uniform(-6, 6));
    double since = round % 7 ? uniform(0, SLICE) : 0;
    Body body = body_beside(&mover, since, round % 8 < 4);
    if (gap_at(&mover, &body, since) <= 0) continue; // within an arc, at its other side
    double time = time_to_obstacle(&mover, &body, since, SLICE, LEAST_SPEED);
    // Along the surface a stride is never shorter than 1 / ADVANCES of the slice, and may dip.
    double dip = is_ring(&mover.shape) ? 0.05 : 0.01;
    for (int i = 0; i <= SAMPLES; i++) {
      double before = since + (lesser(time, SLICE) - since) * i / SAMPLES;
      assert_true(gap_at(&mover, &body, before) > -dip);
    }
    if (time <= SLICE) assert_true(gap_at(&mover, &body, time) < ROUNDING);
    hits += time <= SLICE;
    misses += time > SLICE;
  }
  assert_true(hits > 4000 && misses > 4000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_direction_is_the_cosine_and_sine_to_the_last_digit),
      cmocka_unit_test(a_shape_keeps_its_size_through_a_million_turns),
      cmocka_unit_test(the_bounds_hold_a_turning_obstacle_all_through_the_slice),
      cmocka_unit_test(the_bounds_of_a_piece_of_a_drum_grow_only_along_the_drum),
      cmocka_unit_test(a_body_meets_a_turning_obstacle_when_it_first_touches),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
