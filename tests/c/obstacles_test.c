// The searches for obstacles and around them: what they find, and how much they look at.
#include "testing.h"

#include "contact/movers.h"
#include "space/grid.h"
#include "space/tree.h"
#include "space/vicinity.h"
#include "world/notices.h"
#include "world/path.h"

static void expect_tree_to_find_each_once(const bool removed[600]) {
  Box area = box_between(uniform_vec(-50, 1000), uniform_vec(-50, 600));
  int times[600] = {0};
  for (int cursor = 0, id; (id = next_obstacle(area, &cursor)) != NO_OBSTACLE;) times[id]++;
  for (int id = 0; id < 600; id++) {
    bool is_there = boxes_meet(area, shape_bounds(&obstacles.all[id].shape));
    assert_int_equal(times[id], is_there && !removed[id]);
  }
}

TEST(the_tree_finds_each_obstacle_in_an_area_once) {
  init(1000, 1000, 0);
  reserve_obstacles(600);
  for (int i = 0; i < 600; i++) {
    // Spread out, all at one point, and ever closer together, which makes for a lopsided tree.
    Vec at = i % 3 == 0 ? uniform_vec(0, 1000) : i % 3 == 1 ? both(500) : both(pow(0.4, i / 3.0));
    add_capsule(at[X], at[Y], at[X], at[Y], uniform(0, 20));
  }
  bool removed[600] = {0};
  tree_refresh();
  for (int search = 0; search < 200; search++) expect_tree_to_find_each_once(removed);

  int rebuilds = 0;
  for (int i = 0; i < 600; i++) {
    int id = 7 * i % 600;
    assert_int_equal(remove_obstacle(id), BUNCE_OK);
    removed[id] = true;
    rebuilds += tree.is_stale;
    tree_refresh();
    expect_tree_to_find_each_once(removed);
  }
  assert_in_range(rebuilds, 2, 10); // one for each halving
  assert_int_equal(tree.count, 0);
}

static int count_trees(void) {
  int count = 0;
  for (int root = 0; root < tree.count; root = tree.nodes[root].after) count++;
  return count;
}

TEST(obstacles_that_come_and_go_seldom_rebuild_the_tree) {
  init(1000, 1000, 0);
  reserve_obstacles(600);
  bool removed[600];
  for (int id = 0; id < 600; id++) removed[id] = true;
  int rebuilds = 0, large_rounds = 0, whole_merges = 0;
  for (int round = 0; round < 3000; round++) {
    // It fills up in the end, so that the nodes run out too.
    for (int i = round % 100 ? 1 : 30; i > 0 && obstacles.ids.count < 600; i--) {
      Vec at = uniform_vec(0, 1000);
      int id = add_capsule(at[X], at[Y], at[X], at[Y], uniform(0, 20));
      removed[id] = false;
      move_obstacle(i % 2 ? id : (int)uniform(0, id), uniform(-99, 99), uniform(-99, 99));
    }
    int id = (int)uniform(0, 600);
    if (round % 2 && remove_obstacle(id) == BUNCE_OK) removed[id] = true;
    bool was_stale = tree.is_stale;
    tree_refresh();
    bool has_room = obstacles.ids.count < 500;
    rebuilds += has_room && was_stale;
    bool is_large = has_room && obstacles.ids.count > 100;
    large_rounds += is_large;
    whole_merges += is_large && count_trees() == 1;
    assert_in_range(count_trees(), 1, 4);
    assert_in_range(tree.count, 1, 2 * 600 * 9 / 8); // a full tree, and an eighth in newer ones
    expect_tree_to_find_each_once(removed);
  }
  assert_in_range(rebuilds, 1, 10);
  assert_in_range(whole_merges, 1, large_rounds / 10);
}

// The mean number of nodes whose bounds hold a point: what a search has to look into.
static double nodes_over_a_point(void) {
  double area = 0;
  for (const TreeNode *node = tree.nodes; node < tree.nodes + tree.count; node++) {
    Vec size = node->bounds.high - node->bounds.low;
    area += size[X] * size[Y];
  }
  return area / 1e6;
}

TEST(obstacles_that_jump_or_travel_keep_the_tree_tight) {
  enum { COUNT = 600 };
  const bool removed[COUNT] = {0};
  for (int jumps = 0; jumps <= 1; jumps++) {
    init(1000, 1000, 0);
    reserve_obstacles(COUNT); // and no more
    for (int id = 0; id < COUNT; id++) {
      Vec at = uniform_vec(0, 1000), velocity = (uniform_vec(0, 1000) - at) / 3;
      add_capsule(at[X], at[Y], at[X], at[Y], 2);
      if (!jumps && id % 40 == 0) set_obstacle_motion(id, velocity[X], velocity[Y], 0);
    }
    tree_refresh();
    double fresh = nodes_over_a_point();
    int rebuilds = 0;
    for (int frame = 0; frame < 180; frame++) {
      Vec shift = uniform_vec(0, 1000) - obstacles.all[frame].shape.centre;
      if (jumps) move_obstacle(frame, shift[X], shift[Y]);
      rebuilds += tree.is_stale;
      run(1);
      if (jumps) expect_tree_to_find_each_once(removed);
      assert_in_range(100 * nodes_over_a_point() / fresh, 80, 200);
    }
    assert_int_equal(rebuilds, 0);
  }
}

TEST(a_moving_obstacle_is_refitted_once_in_a_slice_and_tightly_when_it_stops) {
  init(1000, 1000, 0);
  for (int id = 0; id < 20; id++) add_capsule(50 * id, 100, 50 * id + 20, 120, 2);
  run(1);
  set_obstacle_motion(0, 0, 60, 1);
  run(5);
  assert_int_equal(tree.refits, 5);
  set_obstacle_motion(0, 0, 0, 0);
  run(1);
  Box leaf = tree.nodes[obstacles.all[0].leaf].bounds, own = shape_bounds(&obstacles.all[0].shape);
  assert_true(is_zero(leaf.low - own.low) && is_zero(leaf.high - own.high));
}

// Each goes round in a circle of up to twice their spacing.
TEST(pegs_that_keep_moving_do_not_wear_the_tree) {
  enum { COUNT = 400 };
  init(1000, 1000, 0);
  reserve_obstacles(COUNT);
  for (int id = 0; id < COUNT; id++) {
    Vec at = uniform_vec(0, 1000), pivot = at + uniform_vec(-35, 35);
    add_capsule(at[X], at[Y], at[X], at[Y], 2);
    set_obstacle_pivot(id, pivot[X], pivot[Y]);
    set_obstacle_motion(id, 0, 0, uniform(-3, 3));
  }
  tree_refresh();
  double fresh = nodes_over_a_point();
  for (int frame = 0; frame < 600; frame++) {
    run(1);
    assert_in_range(100 * nodes_over_a_point() / fresh, 80, 300);
    assert_int_equal(tree.refits, 0);
  }
}

TEST(long_lines_that_cross_each_others_places_keep_the_tree_tight) {
  enum { COUNT = 200 };
  init(1000, 1000, 0);
  reserve_obstacles(COUNT);
  for (int id = 0; id < COUNT; id++) {
    add_capsule(0, 5 * id, 1000, 5 * id, 1);
    set_obstacle_motion(id, 0, uniform(-60, 60), 0);
  }
  tree_refresh();
  double fresh = nodes_over_a_point();
  for (int frame = 0; frame < 300; frame++) {
    run(1);
    assert_in_range(100 * nodes_over_a_point() / fresh, 80, 300);
  }
}

// Tiles of 10 px fill a square, so a path's box holds a great many that it does not come near.
TEST(a_slanted_path_finds_the_obstacles_that_it_touches_and_few_more) {
  enum { SIDE = 50, COUNT = SIDE * SIDE };
  init(1000, 1000, 0);
  reserve_obstacles(COUNT);
  for (int id = 0; id < COUNT; id++)
    add_box(id % SIDE * 20, floor(1.0 * id / SIDE) * 20, 10, 10, 0);
  tree_refresh();
  int touched = 0, found = 0;
  for (int round = 0; round < 200; round++) {
    Body body = {.position = uniform_vec(0, 1000), .radius = round % 2 ? uniform(0, 30) : 0};
    body.velocity = uniform_vec(0, 1000) - body.position;
    if (round % 10 == 0) body = (Body){.position = {20.0 * round / 10, 10}, .velocity = both(500)};
    int times[COUNT] = {0};
    Box swept = swept_by(&body, 0, 1);
    for (int cursor = 0, id; (id = next_obstacle_along(&body, swept, &cursor)) != NO_OBSTACLE;) {
      times[id]++;
      found++;
    }
    for (int id = 0; id < COUNT; id++) {
      // A hair wider, as a ray that only grazes a corner must find it too.
      const Shape *tile = &obstacles.all[id].shape;
      bool touches = time_to_shape(tile, body.position, body.velocity, body.radius + HAIR, 0) < 1;
      assert_in_range(times[id], touches, 1);
      touched += touches;
    }
  }
  assert_in_range(found, touched, touched * 5 / 4);
}

enum { SLEEPERS = 10000, FEW_SCANS = SLEEPERS / 2 }; // a search of the bar's box looks at all

// The invariants compare every pair, which is too slow for so many.
static void run_unchecked(int steps) {
  while (steps-- > 0) assert_true(step(1.0 / 60) >= 0);
}

// A square lattice of bodies, all asleep, and a bar that passes through them for now.
static void lay_bar_on_sleepers(int round) {
  init(1000, 1000, SLEEPERS);
  for (int id = 0; id < SLEEPERS; id++)
    add_body(5 + id % 100 * 10, 5 + floor(id / 100.0) * 10, 2, 1);
  Vec size = {uniform(900, 1200), uniform(0, 6)};
  if (round % 2) size = (Vec){size[Y], size[X]};
  Vec corner = 500 - size / 2;
  add_obstacle(BUNCE_BOX, corner[X], corner[Y], size[X], size[Y], 0, 1, 0, 0);
  set_obstacle_angle(0, (round % 4 < 2 ? 1 : -1) * uniform(0.6, 1));
  run_unchecked(60);
  assert_int_equal(awake_count(), 0);
}

static double gap_to_bar(int id) {
  const Body *body = body_with_id(id);
  return shape_nearness(&obstacles.all[0].shape, body->position, body->radius).gap;
}

TEST(a_slanted_bar_wakes_all_that_it_covers_in_a_short_search) {
  for (int round = 0; round < 4; round++) {
    lay_bar_on_sleepers(round);
    int64_t scanned = grid.scanned;
    set_obstacle_filter(0, 1, 1, 0);
    assert_in_range(grid.scanned - scanned, 0, 2 * FEW_SCANS); // as it was, and as it is
    int covered = 0;
    for (int id = 0; id < SLEEPERS; id++) {
      if (gap_to_bar(id) > 0) continue;
      assert_true(body_with_id(id)->flags & CROWDED);
      covered++;
    }
    assert_in_range(awake_count(), covered, 3 * covered);
  }
}

TEST(a_slanted_sensor_that_moves_notices_each_sleeper_in_a_short_search) {
  for (int round = 0; round < 4; round++) {
    lay_bar_on_sleepers(round);
    reserve_notices(SLEEPERS);
    set_watch(BUNCE_WATCH_SENSORS);
    set_obstacle_filter(0, 1, 1, 1);
    run_unchecked(1);
    set_obstacle_motion(0, uniform(-200, 200), uniform(-200, 200), 0.5);
    for (int frame = 0; frame < 10; frame++) {
      int64_t scanned = grid.scanned;
      run_unchecked(1);
      assert_in_range(grid.scanned - scanned, 0, FEW_SCANS);
      bool is_noticed[SLEEPERS] = {0};
      for (int i = 0; i < notices.encounter_count; i++)
        is_noticed[notices.encounters[i].body] = true;
      for (int id = 0; id < SLEEPERS; id++) assert_int_equal(is_noticed[id], gap_to_bar(id) < 0);
    }
  }
}

TEST(a_slanted_bar_that_turns_strikes_each_sleeper_in_its_way) {
  for (int round = 0; round < 4; round++) {
    lay_bar_on_sleepers(round);
    for (int id = 0; id < SLEEPERS; id++) {
      if (gap_to_bar(id) < 1) remove_body(id);
    }
    set_obstacle_filter(0, 1, 1, 0);
    run_unchecked(60);
    set_obstacle_motion(0, 0, 0, round < 2 ? 1 : -1);
    for (int frame = 0; frame < 5; frame++) {
      run_unchecked(1);
      for (int id = 0; id < SLEEPERS; id++) {
        if (ids_has(&world.ids, id)) assert_true(gap_to_bar(id) > -0.1);
      }
    }
    assert_true(awake_count() > 100);
  }
}

// A line, a box or a ring. Every other one moves and turns.
static void add_any_obstacle(int round) {
  Vec at = uniform_vec(0, 1000), to = uniform_vec(0, 1000), size = uniform_vec(1, 80);
  if (round % 3 == 0) add_capsule(at[X], at[Y], to[X], to[Y], uniform(0, 5));
  if (round % 3 == 1) add_box(at[X], at[Y], size[X], size[Y], 0);
  if (round % 3 == 2) add_obstacle(BUNCE_RING, at[X], at[Y], 0, 7, pow(2, uniform(2, 9)), 1, 1, 0);
  if (round % 2) set_obstacle_motion(0, uniform(-900, 900), uniform(-900, 900), uniform(-3, 3));
}

TEST(an_obstacle_marks_each_body_whose_cell_it_reaches_and_few_more) {
  enum { COUNT = 4000, ROUNDS = 60 };
  int marked = 0, touched = 0;
  for (int round = 0; round < ROUNDS; round++) {
    init(1000, 1000, COUNT);
    for (int id = 0; id < COUNT; id++) {
      add_body(uniform(20, 980), uniform(20, 980), id % 50 ? 2 : 20, 1); // in two tiers
      throw_body(id, uniform(-200, 200), uniform(-200, 200));
    }
    add_any_obstacle(round);
    world.slice = (Slice){.duration = 1.0 / 60, .span = 1.0 / 60, .stretch = 1};
    start_movers(world.slice.duration);
    tree_refresh();
    grid.plan_life = 0; // the last plan knew of no slice
    grid_sort(0);
    mark_vicinity();
    for (int slot = 0; slot < COUNT; slot++) {
      const Body *body = &world.bodies[slot];
      const Tier *tier = tier_of(body);
      marked += may_reach_obstacle(slot);
      for (int i = 0; i < 8; i++) {
        Vec corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        Vec place = (middle_of_cell(body) + corner * tier->looseness) / tier->cells_per_px;
        Shape shape = shape_at(&obstacles.all[0], i & 4 ? world.slice.duration : 0);
        if (shape_nearness(&shape, vec_clamp(place, world.fence), body->radius).gap > 0) continue;
        assert_true(may_reach_obstacle(slot));
        touched++;
      }
    }
  }
  assert_true(touched > 1000);
  assert_in_range(marked, 1, COUNT * ROUNDS / 5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tree_finds_each_obstacle_in_an_area_once),
      cmocka_unit_test(obstacles_that_come_and_go_seldom_rebuild_the_tree),
      cmocka_unit_test(obstacles_that_jump_or_travel_keep_the_tree_tight),
      cmocka_unit_test(a_moving_obstacle_is_refitted_once_in_a_slice_and_tightly_when_it_stops),
      cmocka_unit_test(pegs_that_keep_moving_do_not_wear_the_tree),
      cmocka_unit_test(long_lines_that_cross_each_others_places_keep_the_tree_tight),
      cmocka_unit_test(a_slanted_path_finds_the_obstacles_that_it_touches_and_few_more),
      cmocka_unit_test(a_slanted_bar_wakes_all_that_it_covers_in_a_short_search),
      cmocka_unit_test(a_slanted_sensor_that_moves_notices_each_sleeper_in_a_short_search),
      cmocka_unit_test(a_slanted_bar_that_turns_strikes_each_sleeper_in_its_way),
      cmocka_unit_test(an_obstacle_marks_each_body_whose_cell_it_reaches_and_few_more),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
