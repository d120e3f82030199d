// A stage's characters as they are stored: as they would be if nothing were squeezing them.
import { UNSAID } from "../world/scene.js";

/** @import { Body } from "../world/body.js" */
/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { World } from "../world/world.js" */
/** @import { Homes } from "./homes.js" */
/** @import { Room } from "./solids/room.js" */

/**
 * @param {World} world
 * @param {Homes} homes
 * @param {Room} room
 */
export function capture(world, homes, room) {
  homes.review();
  const scene = world.toJSON();
  const bodies = world.bodies.flatMap((body, i) => {
    // Elements are the page's own, and the next page has others.
    if (body.element) return [];
    const { x, y } = homes.of(body) ?? body;
    return { ...scene.bodies[i], x, y, radius: room.fullRadius(body) };
  });
  return { ...scene, bodies };
}

/**
 * @param {World} world
 * @param {Homes} homes
 * @param {string} text
 * @param {BodyOptions[]} bodies Those in the text.
 */
export function show(world, homes, text, bodies) {
  if (isSameCast(world.bodies, bodies)) {
    // They stay the same objects, which the site may be holding on to.
    for (const [i, body] of world.bodies.entries()) {
      // The character may not be defined yet, and each page numbers its sprites in its own way.
      // The radius comes first, as it says how near to a wall the body can go.
      const { character, user0, ...state } = { radius: body.radius, ...UNSAID, ...bodies[i] };
      Object.assign(body, state);
    }
  } else {
    world.load(text, { bodiesOnly: true });
  }
  homes.expect(bodies);
}

/** @type {(bodies: readonly Body[], stored: BodyOptions[]) => boolean} */
const isSameCast = (bodies, stored) =>
  bodies.length === stored.length &&
  bodies.every((body, i) => body.character === (stored[i].character ?? null));
