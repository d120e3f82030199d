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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_body_that_loses_its_support_is_published_as_unsupported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
