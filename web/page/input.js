// What the page's own controls make of clicks and keys.

/** @type {Record<string, { x: number, y: number } | undefined>} By the key's name. */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * The second click of a double click lands on whatever the first has put there, and is not meant.
 * @type {(act: (event: MouseEvent) => unknown) => (event: MouseEvent) => void}
 */
export const onFirstClick = (act) => (event) => {
  if (event.detail < 2) act(event);
};
