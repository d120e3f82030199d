// Reads libFuzzer's bytes as a sequence of calls to the core, and checks the world as they go.
// With BUNCE_TRACE set it prints them as C, ready to become a test in findings_test.c.
#include <stdio.h>
#include <stdlib.h>

#include "invariants.h"
#include "memory.h"
#include "world/rows.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MOST_SECONDS 1.5 // simulated for one input

static const uint8_t *input, *input_end;
static bool tracing;

static unsigned next_byte(void) { return input < input_end ? *input++ : 0; }

// Usually one of 224 even steps from `low` to `high`; otherwise a limit, or something past one.
static double number(double low, double high) {
  static const double EXTREMES[] = {0,    1,    -1,   0.5,   1e-3, 1e-12,    1e-300, 10,
                                    1e3,  1e5,  1e6,  1e7,   -1e7, 1e12,     2e12,   NAN,
                                    -0.0, 0.01, 1e-6, 20,    40,   400,      800,    600,
                                    0.1,  2,    1e4,  -1000, 5e6,  INFINITY, 1e-9,   0.999};
  unsigned byte = next_byte(), steps = 256 - COUNT(EXTREMES);
  return byte < steps ? low + (high - low) * byte / steps : EXTREMES[byte - steps];
}

// One letter a parameter.
static double argument(char kind) {
  switch (kind) {
  case 'i':
    return floor(number(0, 28)); // an id
  case 'n':
    return floor(number(0, 112)); // a capacity
  case 'b':
    return floor(number(0, 2240)); // a budget
  case 'p':
    return number(0, 896); // a coordinate or a size
  case 'd':
    return number(-112, 112); // a shift or a spin
  case 'v':
    return number(-2240, 2240); // a velocity or gravity
  case 'r':
    return number(0, 56); // a radius or a mass
  case 't':
    return number(0, 224.0 / 960); // a time
  case 'f':
    return floor(number(0, 2.24)); // a flag, or now and then a 2
  case 'm':
    return floor(number(0, 8)); // a few bits
  case 'a':
    return number(-7, 7); // an angle, or an obstacle's spin
  case 'o':
    return floor(number(0, 4)); // an obstacle's id
  default:
    return number(0, 1.12); // 'u': about 0 to 1
  }
}

static int write_row(double id, double column, double value) {
  if (!(id >= 0 && id < world.ids.capacity && column >= 0 && column < 28)) return BUNCE_BAD_VALUE;
  rows.shared[(int)id].columns[(int)column % 4] = fabs(value) < 1e30 ? (float)value : NAN;
  return BUNCE_OK;
}

static int add_row(double x, double y, double radius, double count) {
  int added = 0;
  for (int i = 0; i < lesser(count, 28); i++)
    added += add_body(x + 2 * radius * i, y, radius, 1) >= 0;
  return added;
}

static double seconds_left;

static int run_step(double dt) {
  if (dt > seconds_left && dt <= BUNCE_MAX_DT) return 0;
  if (within(dt, 0, BUNCE_MAX_DT)) seconds_left -= greater(dt, 0.01);
  return checked_step(dt);
}

static int limited_budget(double impacts) { return set_step_budget(impacts > 1e4 ? -1 : impacts); }

// clang-format off
#define CALLS(CALL) \
  CALL(run_step, "t", a[0]) \
  CALL(add_body, "pprr", a[0], a[1], a[2], a[3]) \
  CALL(add_row, "ppri", a[0], a[1], a[2], a[3]) \
  CALL(throw_body, "ivv", a[0], a[1], a[2]) \
  CALL(remove_body, "i", a[0]) \
  CALL(move_body, "ipp", a[0], a[1], a[2]) \
  CALL(write_row, "iip", a[0], a[1], a[2]) \
  CALL(set_radius, "ir", a[0], a[1]) \
  CALL(set_mass, "ir", a[0], a[1]) \
  CALL(set_spin, "id", a[0], a[1]) \
  CALL(set_angle, "id", a[0], a[1]) \
  CALL(set_body_material, "iuu", a[0], a[1], a[2]) \
  CALL(reset_body_material, "i", a[0]) \
  CALL(grab_body, "ipp", a[0], a[1], a[2]) \
  CALL(release_body, "i", a[0]) \
  CALL(walk_body, "ippp", a[0], a[1], a[2], a[3]) \
  CALL(set_restitution, "u", a[0]) \
  CALL(set_friction, "u", a[0]) \
  CALL(set_rolling, "u", a[0]) \
  CALL(set_stop_speed, "r", a[0]) \
  CALL(set_drag, "r", a[0]) \
  CALL(set_gravity, "vv", a[0], a[1]) \
  CALL(limited_budget, "b", a[0]) \
  CALL(resize, "pp", a[0], a[1]) \
  CALL(reserve, "n", a[0]) \
  CALL(reserve_obstacles, "n", a[0]) \
  CALL(reserve_events, "b", a[0]) \
  CALL(add_capsule, "ppppr", a[0], a[1], a[2], a[3], a[4]) \
  CALL(add_box, "ppppr", a[0], a[1], a[2], a[3], a[4]) \
  CALL(move_obstacle, "idd", a[0], a[1], a[2]) \
  CALL(remove_obstacle, "i", a[0]) \
  CALL(add_ring, "ppaap", a[0], a[1], a[2], a[3], a[4]) \
  CALL(add_obstacle, "fpppprmmf", a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]) \
  CALL(set_obstacle_filter, "ommf", a[0], a[1], a[2], a[3]) \
  CALL(set_obstacle_material, "ouu", a[0], a[1], a[2]) \
  CALL(set_obstacle_motion, "ovva", a[0], a[1], a[2], a[3]) \
  CALL(set_obstacle_pivot, "opp", a[0], a[1], a[2]) \
  CALL(set_obstacle_angle, "oa", a[0], a[1]) \
  CALL(sweep_obstacle, "odd", a[0], a[1], a[2]) \
  CALL(set_body_filter, "imm", a[0], a[1], a[2]) \
  CALL(set_body_gravity, "ivv", a[0], a[1], a[2]) \
  CALL(reset_body_gravity, "i", a[0]) \
  CALL(attract_body, "ippr", a[0], a[1], a[2], a[3]) \
  CALL(set_walls, "ffff", a[0], a[1], a[2], a[3]) \
  CALL(set_watch, "m", a[0]) \
  CALL(reserve_extras, "n", a[0]) \
  CALL(reserve_notices, "n", a[0]) \
  CALL(query_touching, "if", a[0], a[1]) \
  CALL(cast_filtered, "ppddrpimm", a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]) \
  CALL(body_near, "ppr", a[0], a[1], a[2]) \
  CALL(obstacle_near, "ppr", a[0], a[1], a[2]) \
  CALL(solid_near, "pprmm", a[0], a[1], a[2], a[3], a[4]) \
  CALL(query_rect, "pppp", a[0], a[1], a[2], a[3]) \
  CALL(cast_circle, "ppddrpi", a[0], a[1], a[2], a[3], a[4], a[5], a[6]) \
  CALL(init, "ppn", a[0], a[1], a[2]) \
  CALL(clear, "", )
#define WRAPPER(name, kinds, ...) \
  static intptr_t call_##name(const double *a) { (void)a; return name(__VA_ARGS__); }
#define ENTRY(name, kinds, ...) {#name, kinds, call_##name},
// clang-format on

CALLS(WRAPPER)

static const struct {
  const char *name, *kinds;
  intptr_t (*call)(const double *arguments);
} TABLE[] = {CALLS(ENTRY)};

static void make_call(void) {
  unsigned choice = next_byte();
  choice = choice < 170 ? choice % COUNT(TABLE) : choice % 4; // the first four matter most
  double arguments[9];
  if (tracing) fprintf(stderr, "  %s(", TABLE[choice].name);
  for (int i = 0; TABLE[choice].kinds[i]; i++) {
    arguments[i] = argument(TABLE[choice].kinds[i]);
    if (tracing) fprintf(stderr, "%s%.17g", i ? ", " : "", arguments[i]);
  }
  if (tracing) fprintf(stderr, ");\n");

  uint64_t before = world_hash();
  if (TABLE[choice].call(arguments) < 0 && world_hash() != before) {
    fprintf(stderr, "%s failed, and changed the world\n", TABLE[choice].name);
    abort();
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  input = bytes;
  input_end = bytes + size;
  tracing = getenv("BUNCE_TRACE") != NULL;
  seconds_left = MOST_SECONDS;
  memory_limit = 400000; // so that large reserves fail
  init(800, 600, 64);
  reserve_extras(16);
  reserve_notices(16);
  while (input < input_end) make_call();
  check_world();
  return 0;
}
