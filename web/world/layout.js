// What c/bunce.h declares, for JavaScript. tests/world/layout.test.js keeps the two in step.

export const ABI_VERSION = 1;

/** The columns of a body's row in the shared array. */
export const COLUMN = /** @type {const} */ ({
  X: 0,
  Y: 1,
  VX: 2,
  VY: 3,
  RADIUS: 4,
  ANGLE: 5,
  SPIN: 6,
  MASS: 7,
  FLAGS: 8,
  USER0: 9,
  USER1: 10,
});

/** The bits of `COLUMN.FLAGS`. */
export const FLAG = /** @type {const} */ ({ AWAKE: 1, HELD: 2, WALKING: 4, SUPPORTED: 8 });

export const KINDS = /** @type {const} */ (["body", "wall", "obstacle"]);
export const WALLS = /** @type {const} */ (["left", "top", "right", "bottom"]);

/** The columns of an impact's row. */
export const EVENT_COLUMN = /** @type {const} */ ({
  BODY: 0,
  OTHER: 1,
  KIND: 2,
  TIME: 3,
  X: 4,
  Y: 5,
  NX: 6,
  NY: 7,
  IMPULSE: 8,
  SPEED: 9,
});

/** The columns of what a cast found. */
export const HIT_COLUMN = /** @type {const} */ ({
  OTHER: 0,
  KIND: 1,
  DISTANCE: 2,
  X: 3,
  Y: 4,
  NX: 5,
  NY: 6,
});

/** The columns of a notice's row. */
export const NOTICE_COLUMN = /** @type {const} */ ({ TYPE: 0, BODY: 1, OTHER: 2, KIND: 3 });
export const NOTICES = /** @type {const} */ (["touch", "part", "enter", "exit", "leave"]);
export const WATCH = /** @type {const} */ ({ TOUCHES: 1, SENSORS: 2, LEAVING: 4 });

/** The columns of an obstacle's pose. */
export const POSE_COLUMN = /** @type {const} */ ({
  X: 0,
  Y: 1,
  PIVOT_X: 2,
  PIVOT_Y: 3,
  VX: 4,
  VY: 5,
  SPIN: 6,
  ANGLE: 7,
});
export const SHAPES = /** @type {const} */ (["capsule", "box", "ring"]);

export const FULL = -2;
export const NO_MEMORY = -4;

export const MAX_CAPACITY = 2e6;
export const MAX_EVENTS = 1e7;
export const MAX_LENGTH = 1e7;
export const MAX_SPEED = 1e7;
export const MIN_RADIUS = 1e-3;
export const MAX_RADIUS = 1e6;
export const MIN_MASS = 1e-12;
export const MAX_MASS = 1e12;
export const MAX_DRAG = 1e3;
export const MAX_FRICTION = 10;
export const MAX_STIFFNESS = 1e6;
export const MAX_FILTER = 65535;
export const MAX_DT = 10;
export const MAX_BUDGET = 1e9;
