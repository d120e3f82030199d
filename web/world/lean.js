// Stands in for full.js in the script bunce.js.
export const IS_FULL = false;
