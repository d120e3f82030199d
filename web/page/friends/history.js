// What can be undone, friend by friend, back to how each was when the page was opened.

/** @typedef {{ text: string, undo: () => Promise<void> }} Change */

export function createHistory() {
  /** @type {Map<string, Change[]>} By friend, oldest first. */
  const changes = new Map();

  return {
    /** @type {(id: string, text: string, revert: () => Promise<unknown>) => void} */
    note(id, text, revert) {
      const earlier = changes.get(id) ?? [];
      const upToThis = [...earlier, { text, undo }];
      changes.set(id, upToThis);

      async function undo() {
        // Its button can be pressed again before the menu has caught up.
        if (changes.get(id) !== upToThis) return;
        changes.set(id, earlier);
        await revert();
      }
    },
    /** @param {string} id */
    latest: (id) => changes.get(id)?.at(-1),
    /** @param {string} id */
    forget: (id) => changes.delete(id),
    ids: () => changes.keys(),
  };
}
