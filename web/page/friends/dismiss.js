/**
 * Takes a character's bodies off a stage.
 * @param {import("../scene.js").Stage | undefined} stage
 * @param {string} character
 * @returns {() => void} Puts them back as they were, if the stage is still there.
 */
export function dismiss(stage, character) {
  const bodies = stage?.bodies.filter((body) => body.character === character) ?? [];
  const states = bodies.map(({ x, y, vx, vy, radius, mass, angle, spin }) => {
    return { x, y, vx, vy, radius, mass, angle, spin, character };
  });
  for (const body of bodies) body.remove();
  return () => {
    if (stage && !stage.destroyed) for (const state of states) stage.add(state);
  };
}
