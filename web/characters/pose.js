// The poses of every character. The first five are the frames of a sheet, in order.
export const SIT = 0;
export const STAND = 1;
/** The first of three. */
export const WALK = 2;
export const BLINK = 5;
export const STARTLED = 6;
export const TUMBLE = 7;
export const POSES = 8;

/**
 * Which foot leads: -1, 0 or 1.
 * @param {number} pose
 */
export const strideOf = (pose) => (pose >= WALK && pose < BLINK ? pose - WALK - 1 : 0);
