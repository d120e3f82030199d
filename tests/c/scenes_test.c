// Whole scenes under the sanitizers, each with no more room than it needs.
#include "testing.h"

#include "flight/trails.h"
#include "memory.h"
#include "space/grid.h"

// Bodies on a lattice 30 px apart, flying every way. Every `speck_every`-th one in a row is a
// speck, so that the grid has two tiers.
static void fill(int side, double speed, int speck_every) {
  init(30 * side, 30 * side, side * side);
  for (int row = 0; row < side; row++) {
    for (int place = 0; place < side; place++) {
      double radius = place % speck_every ? uniform(7, 12) : 0.3;
      int id = add_body(30 * place + 15, 30 * row + 15, radius, uniform(0.5, 2));
      Vec velocity = uniform_vec(-speed, speed);
      throw_body(id, velocity[X], velocity[Y]);
    }
  }
}

TEST(a_gas_keeps_its_energy_at_any_speed) {
  for (int power = 0; power < 4; power++) {
    fill(16, 5 * pow(10, power), power % 2 ? 4 : 100);
    double energy = kinetic_energy();
    for (int i = 0; i < 30; i++) {
      run(1);
      assert_int_equal(step_was_exact(), 1);
    }
    assert_near(kinetic_energy() / energy, 1, 1e-12);
  }
}

TEST(a_heavy_body_counts_out_pi) {
  init(1000, 100, 2);
  add_body(100, 50, 20, 1);
  throw_body(add_body(200, 50, 20, 1e6), -100, 0);
  assert_int_equal(checked_step(3), 3141);
  assert_int_equal(step_was_exact(), 1);
}

TEST(a_pile_among_obstacles_goes_to_sleep) {
  fill(12, 100, 100);
  add_capsule(50, 200, 200, 260, 0);
  add_box(220, 150, 80, 40, 10);
  set_gravity(0, 1000);
  set_restitution(0.3);
  set_friction(0.3);
  for (int second = 0; second < 15 && awake_count() > 0; second++) run(60);
  assert_int_equal(awake_count(), 0);
}

TEST(an_overfull_box_has_more_contacts_than_room_and_goes_still) {
  fill(10, 100, 100);
  for (int speck = 0; speck < 100; speck += 10)
    remove_body(speck); // they would rattle on in the gaps
  resize(50, 50);
  for (int second = 0; second < 5 && awake_count() > 0; second++) run(60);
  assert_int_equal(awake_count(), 0);
}

TEST(growing_in_mid_flight_changes_no_outcome) {
  uint64_t hashes[2];
  for (int growing = 0; growing < 2; growing++) {
    init(400, 400, 100);
    for (int id = 0; id < 100; id++) {
      add_body(20 + id % 10 * 40, 20 + floor(id / 10.0) * 40, 12, 1);
      throw_body(id, 300 * sin(id), 300 * cos(3 * id));
    }
    for (int i = 1; i <= 40; i++) {
      if (growing) assert_int_equal(reserve(100 + 37 * i) | reserve_obstacles(64 + i), 0);
      run(1 + i % 2);
    }
    hashes[growing] = world_hash();
  }
  assert_int_equal(hashes[0], hashes[1]);
}

// A fast gas cools among obstacles. With a fresh sort and a plan that lasts, it keeps these legs.
static uint64_t hash_in_legs(int legs) {
  init(400, 400, 100);
  for (int id = 0; id < 100; id++) {
    add_body(20 + id % 10 * 40, 20 + floor(id / 10.0) * 40, id % 7 ? 9 : 1, 1 + id % 3);
    throw_body(id, 1500 * sin(id), 1500 * cos(3 * id));
  }
  set_obstacle_motion(add_capsule(170, 200, 230, 200, 2), 0, 0, 3);
  add_capsule(40, 300, 120, 320, 0);
  set_gravity(0, 500);
  set_drag(0.5);
  set_restitution(0.8);
  set_friction(0.2);
  for (int i = 0; i < 120; i++) {
    grid_sort(0);
    grid.legs = legs;
    grid.plan_life = INT32_MAX;
    run(1);
  }
  return world_hash();
}

TEST(the_number_of_legs_changes_no_outcome) {
  uint64_t in_one = hash_in_legs(1);
  for (int legs = 2; legs <= MOST_LEGS; legs *= 2) assert_int_equal(hash_in_legs(legs), in_one);
}

TEST(a_crowd_flies_in_legs_only_while_it_is_fast) {
  fill(16, 2000, 100);
  run(3);
  assert_in_range(grid.legs, 4, MOST_LEGS);
  for (int id = 0; id < world.ids.rows; id++) throw_body(id, 1, 0);
  run(SORTS_PER_PLAN);
  assert_int_equal(grid.legs, 1);
}

TEST(a_blast_is_planned_for_in_its_first_step) {
  for (int in_a_pile = 0; in_a_pile < 2; in_a_pile++) {
    fill(16, 5, 100);
    set_restitution(0.3);
    set_friction(0.3);
    set_gravity(0, 1000 * in_a_pile);
    run(in_a_pile ? 150 : 3);
    assert_int_equal(grid.legs, 1);
    grid.plan_life = INT32_MAX;
    for (int id = 0; id < world.ids.rows; id++) throw_body(id, uniform(-2000, 2000), -2000);
    run(1);
    assert_in_range(grid.legs, 4, MOST_LEGS);
  }
}

TEST(a_body_among_sleepers_finds_a_speck_by_its_trail) {
  fill(16, 0, 4);
  run(2);
  for (int id = 1; id < world.ids.rows; id += 8) throw_body(id, 1, 0);
  int speck = 4, thrown = 5;
  throw_body(thrown, -100, 0);
  run(20);
  assert_true(has_trails());
  assert_true(body_with_id(speck)->position[X] < 30 * speck + 15);
}

TEST(a_slow_crowd_flies_in_legs_while_a_hand_ploughs_it) {
  fill(70, 20, 100);
  run(2);
  assert_int_equal(grid.legs, 1);
  set_radius(0, 120);
  set_mass(0, 1e4);
  for (int i = 1; i <= 8; i++) { // too few are fast yet for a census to ask for legs
    grab_body(0, 100 + 60 * i, 100 + 60 * i);
    run(1);
  }
  assert_in_range(grid.legs, 2, MOST_LEGS);
  remove_body(0);
  for (int id = 1; id < world.ids.rows; id++) throw_body(id, 1, 0);
  run(SORTS_PER_PLAN);
  assert_int_equal(grid.legs, 1);
}

TEST(specks_that_go_a_hundred_radii_in_a_step_stay_in_their_cells) {
  fill(30, 2000, 1);
  run(3);
  assert_in_range(grid.outlier_count, 0, world.ids.count / 10);
}

TEST(a_look_ahead_does_not_halt_a_body_for_its_strikes) {
  fill(8, 1, 100);
  resize(2000, 2000);
  reserve(65);
  int id = add_body(500, 500, 1, 1);
  throw_body(id, 6000, 0);
  body_with_id(id)->strikes = STRIKES_TO_HALT;
  run(1);
  assert_near(body_with_id(id)->position[X], 600, 1e-9);
}

TEST(a_new_size_is_planned_for_before_the_next_leg) {
  fill(16, 2000, 100);
  resize(900, 480);
  run(2);
  remove_body(0);
  grid_sort(0); // as a query may, so that the one newcomer is no reason for another
  int giant = add_body(800, 240, 90, 1e6);
  throw_body(giant, -2000, 0);
  run(1);
  assert_in_range(grid.legs, 2, MOST_LEGS);
  assert_true(tier_of(body_with_id(giant))->radius >= 90);
}

TEST(running_out_of_memory_changes_nothing) {
  fill(5, 300, 100);
  run(5);
  uint64_t before = world_hash();
  size_t usual_limit = memory_limit;
  memory_limit = 100000;
  assert_int_equal(reserve(1000), BUNCE_NO_MEMORY);
  assert_int_equal(reserve_obstacles(1000), BUNCE_NO_MEMORY);
  assert_int_equal(reserve_events(10000), BUNCE_NO_MEMORY);
  assert_int_equal(init(10, 10, 1000), BUNCE_NO_MEMORY);
  memory_limit = usual_limit;
  assert_int_equal(world_hash(), before);
  run(5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_gas_keeps_its_energy_at_any_speed),
      cmocka_unit_test(a_heavy_body_counts_out_pi),
      cmocka_unit_test(a_pile_among_obstacles_goes_to_sleep),
      cmocka_unit_test(an_overfull_box_has_more_contacts_than_room_and_goes_still),
      cmocka_unit_test(growing_in_mid_flight_changes_no_outcome),
      cmocka_unit_test(the_number_of_legs_changes_no_outcome),
      cmocka_unit_test(a_crowd_flies_in_legs_only_while_it_is_fast),
      cmocka_unit_test(a_blast_is_planned_for_in_its_first_step),
      cmocka_unit_test(a_body_among_sleepers_finds_a_speck_by_its_trail),
      cmocka_unit_test(a_slow_crowd_flies_in_legs_while_a_hand_ploughs_it),
      cmocka_unit_test(specks_that_go_a_hundred_radii_in_a_step_stay_in_their_cells),
      cmocka_unit_test(a_look_ahead_does_not_halt_a_body_for_its_strikes),
      cmocka_unit_test(a_new_size_is_planned_for_before_the_next_leg),
      cmocka_unit_test(running_out_of_memory_changes_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
