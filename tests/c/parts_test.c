// Each structure inside the core, against the plainest way of doing its job.
#include "testing.h"

#include "flight/calendar.h"
#include "flight/leg.h"
#include "flight/sieve.h"
#include "flight/tally.h"
#include "flight/trails.h"
#include "space/spacing.h"

TEST(ids_are_the_lowest_free) {
  uint64_t words[4] = {0};
  bool used[200] = {0};
  Ids ids = {.used = words, .capacity = 200};
  for (int round = 0; round < 5000; round++) {
    int id = (int)uniform(0, 200), lowest = 0, rows = 200;
    while (lowest < 200 && used[lowest]) lowest++;
    if (used[id] && uniform(0, 5000) < round) {
      ids_release(&ids, id);
      used[id] = false;
    } else {
      assert_int_equal(ids_take(&ids), lowest < 200 ? lowest : BUNCE_FULL);
      if (lowest < 200) used[lowest] = true;
    }
    while (rows > 0 && !used[rows - 1]) rows--;
    assert_int_equal(ids.rows, rows);
  }
}

TEST(the_moment_of_contact_is_exact_far_from_a_tiny_target) {
  // A 3-4-5 triangle at the moment of contact, ten million pixels away.
  double time = time_to_meet((Vec){1e7, 3e-3}, (Vec){1e6, 0}, 5e-3, 0);
  assert_near(time * 1e6, 1e7 - 4e-3, 1e-8);
  assert_true(time_to_meet((Vec){1e7, 5.001e-3}, (Vec){1e6, 0}, 5e-3, 0) == NEVER);
  assert_true(time_to_meet((Vec){4, 0}, (Vec){-1, 0}, 5, 0) == NEVER); // overlapping, but parting
  assert_true(time_to_meet((Vec){4, 0}, (Vec){1, 0}, 5, 0) == 0);
}

static Shape any_shape(void) {
  Vec half = vec_max(uniform_vec(-30, 60), ORIGIN);
  return (Shape){uniform_vec(0, 100), any_direction((uint32_t)uniform(0, 1e9)), .half = half,
                 .radius = greater(0, uniform(-10, 20))};
}

// A step as long as the gap cannot pass through anything.
static double march_to(const Shape *shape, Vec position, Vec direction, double radius) {
  for (double distance = 0; distance < 1000;) {
    double gap = shape_nearness(shape, position + direction * distance, radius).gap;
    if (gap < 1e-10) return distance;
    distance += gap;
  }
  return NEVER;
}

TEST(a_circle_meets_a_shape_where_marching_does) {
  int hits = 0;
  for (int round = 0; round < 5000; round++) {
    Shape shape = any_shape();
    Vec start = uniform_vec(-150, 250), direction = any_direction(round);
    double radius = uniform(0.1, 30);
    if (shape_nearness(&shape, start, radius).gap <= 0) continue;
    double expected = march_to(&shape, start, direction, radius);
    double time = time_to_shape(&shape, start, direction, radius, 0);
    assert_int_equal(time == NEVER, expected == NEVER);
    if (time != NEVER) assert_near(time, expected, 1e-6);
    hits += time != NEVER;
  }
  assert_true(hits > 300);
}

typedef struct {
  bool passes, passes_coarsely, passes_late;
} Verdict;

// Two bodies far from the origin. At some moment of a leg they are `gap` radii from touching, and
// pass each other. A cell is `column` px wide.
static Verdict sift_a_pair(double column, double radius, double travel, double gap) {
  double start = uniform(0, 0.01), length = uniform(0.001, 0.01), now = start + uniform(0, length);
  grid.units_per_px = UNITS_PER_COLUMN / column;
  leg = (Leg){start, start + length, 1 / length, length * grid.units_per_px, {0}};
  double speed = travel / length, nearest = uniform(now, leg.end);
  Body a = {.position = uniform_vec(-1e7, 1e7), .velocity = uniform_vec(-speed, speed)};
  Body b = {.velocity =
                uniform(0, 1) < 0.5 ? uniform_vec(-speed, speed) : a.velocity * uniform(0, 2)};
  Vec closing = a.velocity - b.velocity, side = quarter_turn(closing) / sqrt(dot(closing, closing));
  b.position = a.position + closing * nearest + side * (2 + gap) * radius;

  Sketch others[4] = {sketch_of(&b)};
  Sieve sieve = sieve_for(sketch_of(&a), sieve_reach2(2 * radius), now, leg.end);
  Relative relative = relative_run(sieve.path, others);
  QuadInt whole_reach2 = {(int32_t)lesser(sieve.reach2[0], INT32_MAX)};
  LateSieve late = late_sieve_for(sketch_of(&a), late_reach2(2 * lesser(radius, column)), now);
  return (Verdict){sift(&sieve, relative) & 1, sift_leg(whole_reach2, relative) & 1,
                   sift_late(&late, relative) & 1};
}

TEST(the_sieve_passes_every_graze_at_any_size_and_speed) {
  for (int round = 0; round < 200000; round++) {
    double column = pow(10, uniform(-2, 3)), radius = column * pow(10, uniform(-3, 2.5));
    double travel = column * pow(10, uniform(-4, 3));
    Verdict verdict = sift_a_pair(column, radius, travel, round % 2 ? 0 : uniform(-2, 0));
    assert_true(verdict.passes);
    if (radius <= column) assert_true(verdict.passes_late); // as in the main tier
    // The sweep has only bodies of the main tier that stay in their loose cells.
    if (radius <= column && travel <= 4 * column) assert_true(verdict.passes_coarsely);
  }
}

TEST(the_sieve_stops_a_near_miss_in_a_gas) {
  int passed_coarsely = 0, passed_late = 0;
  for (int round = 0; round < 10000; round++) {
    Verdict verdict = sift_a_pair(13, 8, 5, uniform(0.02, 0.5));
    assert_false(verdict.passes);
    passed_coarsely += verdict.passes_coarsely;
    passed_late += verdict.passes_late;
  }
  assert_true(passed_coarsely < 250);
  assert_true(passed_late < 250);
}

TEST(the_grid_finds_each_body_in_reach_once) {
  for (int round = 0; round < 6; round++) {
    double size = round % 2 ? 2000 : 1e6;
    init(size, size, 400);
    for (int i = 0; i < 400; i++) {
      Vec at = uniform_vec(0, i % 50 ? 2000 : size);
      add_body(at[X], at[Y], pow(10, uniform(-1, i % 10 ? 1.2 : 2.5)), 1);
      if (i == 100 * round - 1) grid_sort(0); // the rest stay outliers
    }
    for (int search = 0; search < 300; search++) {
      Box box = box_between(uniform_vec(-100, 2100), uniform_vec(-100, 2100));
      if (search % 3) box.high = box.low;
      double reach = pow(10, uniform(-1, 2.5));
      int times[400] = {0};
      for (int i = grid_find(box, reach) - 1; i >= 0; i--) times[found_body(i)->id]++;
      for (int id = 0; id < 400; id++) {
        const Body *body = body_with_id(id);
        double distance = length(body->position - vec_clamp(body->position, box));
        assert_int_equal(times[id], distance <= body->radius + reach);
      }
    }
  }
}

TEST(a_new_body_takes_a_new_plan_only_if_it_is_unlike_the_rest) {
  const double radii[] = {8.2, 3, 5, 8.2000001, 2.9, 100};
  for (int round = 0; round < 7; round++) {
    init(1000, 1000, 401);
    reserve_extras(401);
    for (int i = 0; i < 400; i++) add_body(uniform(0, 1000), uniform(0, 1000), radii[i % 2], 1);
    grid_sort(0);
    int id = add_body(500, 500, radii[round % 6], 1);
    if (round == 6) set_body_filter(id, 2, 1);
    assert_int_equal(grid.plan_life > 0, round < 3);
  }
}

TEST(neither_of_two_teams_searches_among_its_own) {
  init(1000, 1000, 300);
  reserve_extras(300);
  for (int id = 0; id < 300; id++) {
    bool is_red = id % 3 == 0;
    add_body(is_red ? 200 : 800, 500, 5, 1);
    set_body_filter(id, is_red ? 2 : 4, is_red ? 4 : 2);
  }
  for (int round = 0; round < 2; round++) { // as outliers, and then sorted
    assert_int_equal(grid_find_near(body_with_id(0), 0), 0);
    assert_int_equal(grid_find_near(body_with_id(1), 0), 0);
    assert_int_equal(grid_find_near(body_with_id(0), 600), 200);
    assert_int_equal(grid_find_near(body_with_id(1), 600), 100);
    grid_sort(0);
  }
}

TEST(a_ray_into_open_space_looks_at_each_body_only_a_few_times) {
  enum { COUNT = 2000 };
  init(1000, 600, COUNT + 1);
  set_walls(0, 0, 0, 1);
  for (int id = 0; id < COUNT; id++)
    add_body(5 + id % 100 * 10, 595 - floor(id / 100.0) * 10, 4, 1);
  int far = add_body(300050, -399900, 4, 1);
  run(1);
  int64_t scanned = grid.scanned;
  assert_int_equal(cast_circle(50, 100, 1, -1, 0, 1e7, -1), 0);
  assert_in_range(grid.scanned - scanned, 0, 3 * COUNT);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const double *hit = (const double *)cast_circle(50, 100, 3, -4, 0, 1e7, -1);
  assert_near(hit[BUNCE_HIT_OTHER], far, 0);
  assert_near(hit[BUNCE_HIT_DISTANCE], 5e5 - 4, 1e-3);
}

// A square lattice of 2,500 specks, and one more in the far corner of the box.
static double spacing_of_lattice(double pitch, double box) {
  init(box, box, 2501);
  for (int id = 0; id < 2500; id++)
    add_body(1 + id % 50 * pitch, 1 + floor(id / 50.0) * pitch, 0.5, 1);
  add_body(box - 1, box - 1, 0.5, 1);
  return measure_spacing();
}

TEST(spacing_is_that_of_the_crowd_in_a_box_of_any_size) {
  for (int box = 1000; box <= BUNCE_MAX_LENGTH; box *= 3) {
    for (int pitch = 2; pitch <= 20; pitch += 6) {
      assert_in_range(100 * spacing_of_lattice(pitch, box) / pitch, 80, 200);
    }
    assert_true(spacing_of_lattice(0, box) < SMALLEST_CELL);
  }
}

TEST(the_calendar_gives_the_earliest_and_breaks_ties_by_id) {
  enum { COUNT = 300 };
  init(1e4, 100, COUNT);
  for (int id = 0; id < COUNT; id++) add_body(1e4 - 30 * id, 50, 10, 1);
  grid_sort(0);
  leg = (Leg){.end = 1, .per_time = 1};
  calendar_open();
  trails_open();
  tallies_open();
  double due[COUNT], now = 0; // by id
  for (int id = 0; id < COUNT; id++) {
    due[id] = floor(uniform(0, 50)) / 50;
    calendar_add(world.slot_of[id], (Meeting){due[id], 0});
  }
  for (int round = 0;; round++) {
    int earliest = 0;
    // At times, so many are cancelled that the pool runs out.
    for (int moves = round % 100 ? 1 : 2 * COUNT; moves > 0; moves--) {
      int moved = (int)uniform(0, COUNT);
      calendar_cancel(world.slot_of[moved]);
      due[moved] = round < 1950 ? now + (1 - now) * floor(uniform(0, 20)) / 20 : NEVER;
      if (due[moved] != NEVER) calendar_add(world.slot_of[moved], (Meeting){due[moved], 0});
    }
    for (int id = 0; id < COUNT; id++) earliest = due[id] < due[earliest] ? id : earliest;
    if ((now = due[earliest]) == NEVER) break;
    assert_int_equal(calendar_next()->slot, world.slot_of[earliest]);
    due[earliest] = NEVER;
  }
  assert_null(calendar_next());
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ids_are_the_lowest_free),
      cmocka_unit_test(the_moment_of_contact_is_exact_far_from_a_tiny_target),
      cmocka_unit_test(a_circle_meets_a_shape_where_marching_does),
      cmocka_unit_test(the_sieve_passes_every_graze_at_any_size_and_speed),
      cmocka_unit_test(the_sieve_stops_a_near_miss_in_a_gas),
      cmocka_unit_test(the_grid_finds_each_body_in_reach_once),
      cmocka_unit_test(a_new_body_takes_a_new_plan_only_if_it_is_unlike_the_rest),
      cmocka_unit_test(neither_of_two_teams_searches_among_its_own),
      cmocka_unit_test(a_ray_into_open_space_looks_at_each_body_only_a_few_times),
      cmocka_unit_test(spacing_is_that_of_the_crowd_in_a_box_of_any_size),
      cmocka_unit_test(the_calendar_gives_the_earliest_and_breaks_ties_by_id),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
