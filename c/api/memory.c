// The exports that lay out memory: init and the reserve calls.
#include <string.h>

#include "api/checks.h"
#include "base/arena.h"
#include "contact/batch.h"
#include "contact/pairs.h"
#include "contact/roster.h"
#include "space/grid.h"
#include "space/sketch.h"
#include "space/tree.h"
#include "space/vicinity.h"
#include "world/events.h"
#include "world/notices.h"
#include "world/rows.h"

typedef enum { BODIES, OBSTACLES, EVENTS, EXTRAS, NOTICES, UNITS } Unit;

typedef struct {
  int count[UNITS];
} Room;

#define BIT (1.0 / 8)
#define INDEX sizeof(int32_t)

// With the limits in bunce.h, these come to less than 3 GB, which a size_t can count.
static const struct {
  void *pointer;
  double bytes_each;
  Unit unit;
  uint16_t bytes_more;
  bool kept;
} PLAN[] = {
    {&rows.shared, sizeof(Row), BODIES, 0, true},
    {&rows.published, sizeof(Quad), BODIES, 0, true},
    {&world.ids.used, BIT, BODIES, sizeof(uint64_t), true},
    {&world.slot_of, INDEX, BODIES, 0, true},
    {&world.traits, sizeof(Traits), BODIES, 0, true},
    {&world.bodies, sizeof(Body), BODIES, EXTRA_SPARE_BYTES, true}, // each sort trades the two
    {&world.spare, sizeof(Body), BODIES, EXTRA_SPARE_BYTES, false},
    {&world.notes, INDEX, BODIES, 0, false},
    {&world.awake, INDEX, BODIES, 0, true},
    {&world.sketches, sizeof(Sketch), BODIES, SIFTED_RUN * sizeof(Sketch), true},
    {&pairs, sizeof(Pairs), BODIES, 0, true},
    {&roster.slots, INDEX, BODIES, 0, false},
    {&roster.seeds, BIT, BODIES, sizeof(uint64_t), false},
    {&batches, BATCHES_PER_BODY * sizeof(Batch), BODIES, SPARE_BATCHES * sizeof(Batch), false},
    {&grid.starts, MOST_CELLS_PER_BODY *INDEX, BODIES, SPARE_CELLS *INDEX, true},
    {&grid.heads, INDEX, BODIES, INDEX, false},
    {&grid.links, sizeof(Link), BODIES, 0, false},
    {&grid.outliers, INDEX, BODIES, 0, true},
    {&grid.found, INDEX, BODIES, MOST_BOUNDARIES *INDEX, false},
    {&obstacles.ids.used, BIT, OBSTACLES, sizeof(uint64_t), true},
    {&obstacles.all, sizeof(Obstacle), OBSTACLES, 0, true},
    {&tree.nodes, NODES_PER_OBSTACLE * sizeof(TreeNode), OBSTACLES, 0, false},
    {&tree.leaves, INDEX, OBSTACLES, 0, false},
    {&events.rows, sizeof(Event), EVENTS, 0, true},
#if IS_FULL
    {&obstacles.movers, INDEX, OBSTACLES, 0, true},
    {&vicinity, BIT, BODIES, sizeof(uint64_t), false},
    {&world.extras, sizeof(Extras), EXTRAS, 0, true},
    {&notices.encounters, sizeof(Encounter), NOTICES, 0, true},
    {&notices.buckets, INDEX, NOTICES, INDEX, false},
    {&notices.rows, NOTICES_PER_ENCOUNTER * sizeof(Notice), NOTICES, 0, true},
    {&notices.removed_bodies, BIT, BODIES, sizeof(uint64_t), true},
    {&notices.due_bodies, BIT, BODIES, sizeof(uint64_t), true},
    {&notices.entered, BIT, BODIES, sizeof(uint64_t), true},
    {&notices.removed_obstacles, BIT, OBSTACLES, sizeof(uint64_t), true},
#endif
};
enum { ARRAYS = sizeof PLAN / sizeof *PLAN };

static size_t bytes_of(int array, const Room *room) {
  if (!room) return 0;
  return (size_t)(PLAN[array].bytes_each * room->count[PLAN[array].unit]) + PLAN[array].bytes_more;
}

// `old` is NULL where nothing is to be kept.
static bool obtain(Array arrays[ARRAYS], const Room *room, const Room *old) {
  for (int i = 0; i < ARRAYS; i++) {
    arrays[i] = (Array){PLAN[i].pointer, bytes_of(i, room), bytes_of(i, old), PLAN[i].kept};
  }
  return arena_obtain(arrays, ARRAYS);
}

static void lay_out(const Array arrays[ARRAYS], const Room *room) {
  arena_lay_out(arrays, ARRAYS);
  world.ids.capacity = room->count[BODIES];
  obstacles.ids.capacity = room->count[OBSTACLES];
  events.capacity = room->count[EVENTS];
  world.extras_capacity = room->count[EXTRAS];
  notices.capacity = room->count[NOTICES];
  tree.is_stale = true;
  if (IS_FULL) notices.is_reviewed = false;
  grid_reattach();
}

static int usual_events(double capacity) { return BASE_EVENTS + (int)(EVENTS_PER_BODY * capacity); }

int init(double width, double height, double capacity) {
  Vec size = {width, height};
  if (!is_size(size) || !is_count(capacity, BUNCE_MAX_CAPACITY)) return BUNCE_BAD_VALUE;
  Room room = {{(int)capacity, USUAL_OBSTACLES, usual_events(capacity)}};
  Array arrays[ARRAYS];
  if (!obtain(arrays, &room, NULL)) return BUNCE_NO_MEMORY;

  world = (World){.ready = true,
                  .size = size,
                  .fence = {ORIGIN, size},
                  .restitution = 1,
                  .rolling = DEFAULT_ROLLING,
                  .stop_speed = DEFAULT_STOP_SPEED,
                  .exact = true};
  obstacles = (Obstacles){0};
  notices = (Notices){0};
  events.count = 0;
  grid_empty();
  lay_out(arrays, &room);
  return BUNCE_OK;
}

// Every array keeps its order, so that growing changes no result.
static int make_room(Room room) {
  Room old = {{world.ids.capacity, obstacles.ids.capacity, events.capacity, world.extras_capacity,
               notices.capacity}};
  bool grows = false;
  for (Unit unit = 0; unit < UNITS; unit++) {
    grows |= room.count[unit] > old.count[unit];
    if (room.count[unit] < old.count[unit]) room.count[unit] = old.count[unit];
  }
  if (!grows) return BUNCE_OK;
  Array arrays[ARRAYS];
  if (!obtain(arrays, &room, &old)) return BUNCE_NO_MEMORY;

  if ((void *)world.bodies > world.spare) { // each sort trades the two
    world.bodies = memcpy(world.spare, world.bodies, world.slots * sizeof(Body));
  }
  lay_out(arrays, &room);
  return BUNCE_OK;
}

int reserve(double capacity) {
  int status = status_if(is_count(capacity, BUNCE_MAX_CAPACITY));
  if (status) return status;
  return make_room((Room){{[BODIES] = (int)capacity, [EVENTS] = usual_events(capacity)}});
}

static int reserve_unit(Unit unit, double count, double most) {
  int status = status_if(is_count(count, most));
  if (status) return status;
  Room room = {0};
  room.count[unit] = (int)count;
  return make_room(room);
}

int reserve_obstacles(double count) { return reserve_unit(OBSTACLES, count, BUNCE_MAX_CAPACITY); }

int reserve_events(double count) { return reserve_unit(EVENTS, count, BUNCE_MAX_EVENTS); }

#if IS_FULL
int reserve_extras(double count) { return reserve_unit(EXTRAS, count, BUNCE_MAX_CAPACITY); }

int reserve_notices(double count) { return reserve_unit(NOTICES, count, BUNCE_MAX_EVENTS); }
#endif
