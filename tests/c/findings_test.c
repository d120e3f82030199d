// Sequences that the fuzzer found to break an invariant. `run` checks the invariants again.
#include "testing.h"

#include "world/rows.h"

static int published_flags(int id) { return (int)rows.shared[id].columns[BUNCE_FLAGS]; }

TEST(a_body_that_loses_its_support_is_published_as_unsupported) {
  init(800, 600, 64);
  set_gravity(-2200, 1780);
  for (int i = 0; i < 22; i++) add_body(512 + 37 * i, 832, 18.5, 1);
  run(5);
  for (int id = 0; id < 22; id++) assert_int_equal(published_flags(id), column(id, BUNCE_FLAGS));
}

// The sum of its centre and its radius rounded to the wall.
TEST(a_body_does_not_land_a_last_bit_beyond_a_wall) {
  init(800, 600, 64);
  for (int i = 0; i < 6; i++) add_body(872, 400, 45.25, 1);
  throw_body(0, -2240, -2240);
  resize(532, 532);
  const double steps[] = {0.057291666666666671, 0.063541666666666677, 0.20833333333333331,
                          0.20833333333333331};
  for (int i = 0; i < 4; i++) checked_step(steps[i]);
  for (int id = 0; id < 6; id++)
    assert_true(box_holds(room_for(45.25), body_with_id(id)->position));
}

TEST(a_body_that_is_stopped_just_as_it_jams_in_a_wedge_stays_stopped) {
  init(800, 600, 64);
  set_restitution(0.2);
  add_capsule(0, 0, 64, 388, 0);
  add_body(8, 200, 8, 1);
  throw_body(0, 0, -1062);
  for (int i = 0; i < 6; i++) checked_step(1.0 / 60);
  assert_true(body_with_id(0)->flags & INELASTIC);
  throw_body(0, 0, 0);
  checked_step(1.0 / 60);
  assert_true(kinetic_energy() < 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_body_that_loses_its_support_is_published_as_unsupported),
      cmocka_unit_test(a_body_does_not_land_a_last_bit_beyond_a_wall),
      cmocka_unit_test(a_body_that_is_stopped_just_as_it_jams_in_a_wedge_stays_stopped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
