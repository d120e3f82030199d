// The poses of every character. The first five are the frames of a sheet, in order.
export const SIT = 0;
export const STAND = 1;
/** The first of three. */
export const WALK = 2;
export const BLINK = 5;
export const STARTLED = 6;
export const TUMBLE = 7;
export const POSES = 8;

// A body's whole look is one float, user1, so that a shader can read it from the shared array.
// The fraction is a tilt in turns, added to the body's angle. The whole part is a sum of these:
//   pose                    0 to 7
//   MIRRORED                if it faces left
//   SQUASH × depth          0 to 7, in steps of SQUASH_STEP of its width
//   AXIS × the squash's     0 to 15, in sixteenths of a half turn
export const MIRRORED = 8;
export const SQUASH = 16;
export const AXIS = 128;
export const SQUASH_STEP = 0.04;
export const DEEPEST = 7;
export const AXES = 16;

/** @param {number} look */
export const poseOf = (look) => look & (POSES - 1);
/** @param {number} look */
export const depthOf = (look) => (look / SQUASH) & DEEPEST;
/** @param {number} look */
export const axisOf = (look) => (look / AXIS) & (AXES - 1);

export const TURN = 2 * Math.PI;

/** @param {number} pose */
export const isWalking = (pose) => pose >= WALK && pose < BLINK;

/**
 * Which foot leads: -1, 0 or 1.
 * @param {number} pose
 */
export const strideOf = (pose) => (isWalking(pose) ? pose - WALK - 1 : 0);

/**
 * The angle at which a character stands under a gravity, which is also that of level ground.
 * @type {(gravity: { x: number, y: number }) => number}
 */
export const uprightUnder = ({ x, y }) => Math.atan2(-x, y);
