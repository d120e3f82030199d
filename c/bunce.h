// Bunce: exact collisions between circles. This header is the whole public interface.
//
// Units are CSS pixels, seconds and radians; y points down. One wasm instance is one world.
//
// Every parameter is a double, ids and counts too, because JavaScript would turn `undefined` into
// integer 0, which is somebody's id. Ids and counts must be whole numbers.
//
// A call returns 0 or more on success. On failure it changes nothing and returns a BunceStatus.
// Only init and the reserve calls grow memory or move an array.
#ifndef BUNCE_H
#define BUNCE_H

#include <stdint.h>

#ifdef __wasm__
#define BUNCE_EXPORT(name) __attribute__((export_name(#name))) name
#else
#define BUNCE_EXPORT(name) name
#endif

typedef enum {
  BUNCE_OK = 0,
  BUNCE_BAD_VALUE = -1, // not finite, not whole, or beyond a limit
  BUNCE_FULL = -2,      // reserve more room
  BUNCE_NOT_FOUND = -3, // no such body or obstacle
  BUNCE_NO_MEMORY = -4,
  BUNCE_NO_WORLD = -5, // init has not been called
} BunceStatus;

// Limits, all inclusive.
#define BUNCE_MAX_CAPACITY 2e6 // bodies; obstacles too
#define BUNCE_MAX_EVENTS 1e7
#define BUNCE_MAX_LENGTH 1e7 // width, height and each coordinate
#define BUNCE_MAX_SPEED 1e7  // speed, spin and the strength of gravity
#define BUNCE_MIN_RADIUS 1e-3
#define BUNCE_MAX_RADIUS 1e6
#define BUNCE_MIN_MASS 1e-12
#define BUNCE_MAX_MASS 1e12
#define BUNCE_MAX_DRAG 1e3
#define BUNCE_MAX_FRICTION 10.0
#define BUNCE_MAX_STIFFNESS 1e6
#define BUNCE_MAX_FILTER 65535
#define BUNCE_MAX_DT 10.0
#define BUNCE_MAX_BUDGET 1e9

// The columns of a body's row. A free row has radius 0.
//
// The caller may write x, y, vx and vy. The next step, even step(0), takes up each value that
// differs from the one it published and wakes the body; a value beyond the limits is dropped.
// The user columns are zeroed by add_body and otherwise belong to the caller.
typedef enum {
  BUNCE_X,
  BUNCE_Y,
  BUNCE_VX,
  BUNCE_VY,
  BUNCE_RADIUS,
  BUNCE_ANGLE, // clockwise on screen, from -pi to pi
  BUNCE_SPIN,
  BUNCE_MASS,
  BUNCE_FLAGS, // a sum of BunceFlags
  BUNCE_USER0,
  BUNCE_USER1,
  BUNCE_BODY_STRIDE = 12,
} BunceBodyColumn;

typedef enum {
  BUNCE_AWAKE = 1,
  BUNCE_HELD = 2,
  BUNCE_WALKING = 4,
  BUNCE_SUPPORTED = 8, // gravity presses it onto a wall, an obstacle or another body
} BunceFlag;

// The columns of an impact's row.
typedef enum {
  BUNCE_EVENT_BODY,
  BUNCE_EVENT_OTHER, // a body id, a BunceWall or an obstacle id
  BUNCE_EVENT_KIND,
  BUNCE_EVENT_TIME, // from the start of the step
  BUNCE_EVENT_X,    // the point of contact
  BUNCE_EVENT_Y,
  BUNCE_EVENT_NX, // the unit normal, from body to other
  BUNCE_EVENT_NY,
  BUNCE_EVENT_IMPULSE, // along the normal
  BUNCE_EVENT_SPEED,   // of approach along the normal
  BUNCE_EVENT_STRIDE,
} BunceEventColumn;

// The columns of what cast_circle found.
typedef enum {
  BUNCE_HIT_OTHER,
  BUNCE_HIT_KIND,
  BUNCE_HIT_DISTANCE, // how far the circle's centre travelled
  BUNCE_HIT_X,        // the point of contact
  BUNCE_HIT_Y,
  BUNCE_HIT_NX, // the unit normal, from the circle to what it hit
  BUNCE_HIT_NY,
  BUNCE_HIT_STRIDE,
} BunceHitColumn;

// The columns of a notice's row.
typedef enum {
  BUNCE_NOTICE_TYPE,
  BUNCE_NOTICE_BODY,  // of two bodies, the lower id
  BUNCE_NOTICE_OTHER, // a body id, a BunceWall or an obstacle id
  BUNCE_NOTICE_KIND,
  BUNCE_NOTICE_STRIDE,
} BunceNoticeColumn;

typedef enum {
  BUNCE_TOUCH, // two things have come into contact,
  BUNCE_PART,  // or that has ended
  BUNCE_ENTER, // a body has begun to overlap a sensor,
  BUNCE_EXIT,  // or has ceased to
  BUNCE_LEAVE, // a body is wholly outside the box, past the open wall that `other` names
} BunceNotice;

typedef enum {
  BUNCE_WATCH_TOUCHES = 1,
  BUNCE_WATCH_SENSORS = 2,
  BUNCE_WATCH_LEAVING = 4,
} BunceWatch;

// The columns of what read_obstacle gives.
typedef enum {
  BUNCE_POSE_X, // of its centre
  BUNCE_POSE_Y,
  BUNCE_POSE_PIVOT_X,
  BUNCE_POSE_PIVOT_Y,
  BUNCE_POSE_VX,
  BUNCE_POSE_VY,
  BUNCE_POSE_SPIN,
  BUNCE_POSE_ANGLE, // by which it has turned since it was added, from -pi to pi
  BUNCE_POSE_STRIDE,
} BuncePoseColumn;

typedef enum { BUNCE_CAPSULE, BUNCE_BOX, BUNCE_RING } BunceShape;
typedef enum { BUNCE_KIND_BODY, BUNCE_KIND_WALL, BUNCE_KIND_OBSTACLE } BunceKind;
typedef enum { BUNCE_LEFT, BUNCE_TOP, BUNCE_RIGHT, BUNCE_BOTTOM } BunceWall;

// ---- The world

int BUNCE_EXPORT(abi_version)(void);

// Starts afresh with an empty box: restitution 1; no drag, gravity or friction. There is room for
// `capacity` bodies, 64 obstacles and a step's usual events. Width and height are above 0.
int BUNCE_EXPORT(init)(double width, double height, double capacity);

// Make room for at least this many in all. Ids and state stay; views of memory must be made again.
int BUNCE_EXPORT(reserve)(double capacity);
int BUNCE_EXPORT(reserve_obstacles)(double count);
int BUNCE_EXPORT(reserve_events)(double count);

// At first there is no room for these. Extras are a body's filter, gravity and attractor, and the
// room is for the ids below `count`. Notices take room for each pair that is being watched.
int BUNCE_EXPORT(reserve_extras)(double count);
int BUNCE_EXPORT(reserve_notices)(double count);

// Moves the right and bottom walls, and brings bodies inside. A floor that rises lifts what rests
// on it. A body that does not fit is centred on that axis.
int BUNCE_EXPORT(resize)(double width, double height);

// 1 for a wall, 0 for an open side. Past that, bodies go on as far as BUNCE_MAX_LENGTH, where they
// stop dead. Closing a side brings them back inside.
int BUNCE_EXPORT(set_walls)(double left, double top, double right, double bottom);

// Removes every body. Obstacles and settings stay.
int BUNCE_EXPORT(clear)(void);

// 0 (dead) to 1 (perfectly elastic).
int BUNCE_EXPORT(set_restitution)(double restitution);

// dv/dt = gravity - drag v, and spin decays at the same rate.
int BUNCE_EXPORT(set_drag)(double drag);
int BUNCE_EXPORT(set_gravity)(double gx, double gy);

// With drag and no gravity, a body stops at the moment it slows to this. At first 0.5.
int BUNCE_EXPORT(set_stop_speed)(double speed);

// Coulomb friction. Bodies are uniform disks.
int BUNCE_EXPORT(set_friction)(double friction);

// Rolling resistance: a torque of this share (0 to 1) of the load times the radius, wherever
// friction keeps a body from slipping. At first 0.01.
int BUNCE_EXPORT(set_rolling)(double rolling);

// ---- Bodies

// Adds a circle at rest, moved inside the box if need be. Returns its id, the lowest free row.
int BUNCE_EXPORT(add_body)(double x, double y, double radius, double mass);
int BUNCE_EXPORT(remove_body)(double id);

// Sets the velocity. The body is no longer held or walking.
int BUNCE_EXPORT(throw_body)(double id, double vx, double vy);

int BUNCE_EXPORT(move_body)(double id, double x, double y);
int BUNCE_EXPORT(set_radius)(double id, double radius);
int BUNCE_EXPORT(set_mass)(double id, double mass);
int BUNCE_EXPORT(set_spin)(double id, double spin);
int BUNCE_EXPORT(set_angle)(double id, double angle);

// One body's own values, in place of the world's: both, one of them, or neither again. A pair
// takes the larger restitution and the geometric mean of friction. Against a wall or an obstacle,
// the body's own count, unless the obstacle has values of its own.
int BUNCE_EXPORT(set_body_material)(double id, double restitution, double friction);
int BUNCE_EXPORT(set_body_restitution)(double id, double restitution);
int BUNCE_EXPORT(set_body_friction)(double id, double friction);
int BUNCE_EXPORT(reset_body_material)(double id);

// A held body ignores gravity and closes on the point with a time constant of 20 ms and a bounded
// force. Call again to move the point. Released, it keeps its velocity.
int BUNCE_EXPORT(grab_body)(double id, double x, double y);
int BUNCE_EXPORT(release_body)(double id);

// Moves toward a point under its own power (under gravity, along the ground) until it arrives or
// is blocked, knocked, thrown or grabbed; BUNCE_WALKING is set until then. A held body stays held.
int BUNCE_EXPORT(walk_body)(double id, double x, double y, double speed);

// The setters below are BUNCE_FULL until reserve_extras has made room for the id.

// Two things meet only if each one's category shares a bit with the other's mask. At first they are
// 1 and BUNCE_MAX_FILTER. Walls stop everything.
int BUNCE_EXPORT(set_body_filter)(double id, double category, double mask);

// Its own gravity in place of the world's, or the world's again.
int BUNCE_EXPORT(set_body_gravity)(double id, double gx, double gy);
int BUNCE_EXPORT(reset_body_gravity)(double id);

// Accelerates it by `stiffness` (1/s^2; 0 ends it) times its offset from the point, unless it is
// held or walking.
int BUNCE_EXPORT(attract_body)(double id, double x, double y, double stiffness);

// ---- Obstacles

// Each returns an id, the lowest free one. A capsule is a peg when its ends meet and a line when
// its radius is 0. A box's corner radius is cut down to half of its shorter side.
int BUNCE_EXPORT(add_capsule)(double x1, double y1, double x2, double y2, double radius);
int BUNCE_EXPORT(add_box)(double left, double top, double width, double height,
                          double corner_radius);

// A circular line, solid from both sides, that runs clockwise from one angle to the other. It is
// whole if they are a turn or more apart.
int BUNCE_EXPORT(add_ring)(double x, double y, double from, double to, double radius);

// Any of those three, by its BunceShape and its five measures, with a filter from the start. So it
// never disturbs a body that it does not stop.
int BUNCE_EXPORT(add_obstacle)(double shape, double a, double b, double c, double d, double radius,
                               double category, double mask, double sensor);

// As for a body. A sensor (1) stops nothing, and gives notices.
int BUNCE_EXPORT(set_obstacle_filter)(double id, double category, double mask, double sensor);

// In place of those of the body that meets it; -1 leaves either to the body.
int BUNCE_EXPORT(set_obstacle_material)(double id, double restitution, double friction);

// It moves and turns steadily, whatever is in its way, until its pivot reaches BUNCE_MAX_LENGTH.
// The pivot is at first its centre, and moves with it.
int BUNCE_EXPORT(set_obstacle_motion)(double id, double vx, double vy, double spin);
int BUNCE_EXPORT(set_obstacle_pivot)(double id, double x, double y);

// It covers this distance too, evenly, during the next step that takes time. Calls add up.
int BUNCE_EXPORT(sweep_obstacle)(double id, double dx, double dy);

// A jump about the pivot, which carries nothing along.
int BUNCE_EXPORT(set_obstacle_angle)(double id, double angle);

// Gives no body any speed. Like move_body it is a jump, which bodies that rest on it make too.
// Those that it covers glide to the nearest place where they fit, or else pass through obstacles
// until they are clear.
int BUNCE_EXPORT(move_obstacle)(double id, double dx, double dy);
int BUNCE_EXPORT(remove_obstacle)(double id);

// ---- Stepping

// Advances by dt. Returns the number of impacts resolved one by one, walls and obstacles included.
int BUNCE_EXPORT(step)(double dt);

// Bounds the work of a step: its impacts and its searches for new neighbours, 1 or more. Past it a
// body may travel less than v dt, but never tunnels.
int BUNCE_EXPORT(set_step_budget)(double impacts);

// 1 if in the last step nothing overflowed or was clamped, and the solver changed no body.
int BUNCE_EXPORT(step_was_exact)(void);

// The bodies that are not asleep, and the obstacles that move. When both are 0, nothing will move
// until the next call or write.
int BUNCE_EXPORT(awake_count)(void);
int BUNCE_EXPORT(mover_count)(void);

// ---- Reading

// The shared float array: its byte offset, the floats in a row, and the highest id in use + 1.
intptr_t BUNCE_EXPORT(bodies_ptr)(void);
int BUNCE_EXPORT(body_stride)(void);
int BUNCE_EXPORT(body_rows)(void);

// The byte offset of one row of doubles: the exact state, valid until the next call.
intptr_t BUNCE_EXPORT(read_body)(double id);

// The same for an obstacle (BuncePoseColumn).
intptr_t BUNCE_EXPORT(read_obstacle)(double id);

// The last step's impacts, as float rows in time order. Where not all fit, the earliest stay.
intptr_t BUNCE_EXPORT(events_ptr)(void);
int BUNCE_EXPORT(event_stride)(void);
int BUNCE_EXPORT(event_count)(void);

// Chooses the notices that steps give: a sum of BunceWatch values, at first 0. It changes nothing
// else. What is already in contact, or in a sensor, is reported by the next step.
int BUNCE_EXPORT(set_watch)(double kinds);

// The last step's notices, as float rows. A pair's beginnings and ends alternate strictly. The ends
// that a removal caused come before any beginning, and name the id that the thing had.
intptr_t BUNCE_EXPORT(notices_ptr)(void);
int BUNCE_EXPORT(notice_count)(void);

// The room that the last step's notices needed, or a little more. Where there was less, a notice
// comes late, or is lost together with its end.
int BUNCE_EXPORT(notice_demand)(void);

// Of motion and of spin, from the exact state.
double BUNCE_EXPORT(kinetic_energy)(void);

// ---- Queries

// The id of the body under a point (of several, the one whose centre is nearest).
int BUNCE_EXPORT(body_at)(double x, double y);

// The id of the body whose edge is nearest to a point, if that is within `reach`.
int BUNCE_EXPORT(body_near)(double x, double y, double reach);

// The same for obstacles. A point inside one is nearer than any outside.
int BUNCE_EXPORT(obstacle_near)(double x, double y, double reach);

// The same for only those that would stop a body with this filter, and so for no sensor.
int BUNCE_EXPORT(solid_near)(double x, double y, double reach, double category, double mask);

// Counts the bodies that touch a rectangle, and lists their ids in rising order as int32 at
// query_ptr, valid until the next call that is not query_ptr.
int BUNCE_EXPORT(query_rect)(double left, double top, double width, double height);
intptr_t BUNCE_EXPORT(query_ptr)(void);

// The same for what a body is in contact with, of one BunceKind: at most 64 obstacles.
int BUNCE_EXPORT(query_touching)(double id, double kind);

// Slides a circle (radius 0 is a ray) from x, y along dx, dy for at most `distance`, passing
// through the body `ignored` (-1 for none). Returns the byte offset of a row of doubles
// (BunceHitColumn) for the first thing it meets, valid until the next call, or 0 if there is none.
intptr_t BUNCE_EXPORT(cast_circle)(double x, double y, double dx, double dy, double radius,
                                   double distance, double ignored);

// The same for a circle with a filter other than a new body's.
intptr_t BUNCE_EXPORT(cast_filtered)(double x, double y, double dx, double dy, double radius,
                                     double distance, double ignored, double category, double mask);

#endif
