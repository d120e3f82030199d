/** @type {boolean} The script bunce.js has lean.js in place of this file. */
export const IS_FULL = true;
