import { Bunce } from "../library.js";
import { physicsOf } from "./snippet.js";

/** @import { Order } from "./snippet.js" */

/**
 * Puts a stage over the sample page, until `signal` aborts. Returns what brings it into line with an
 * order. Those who are there already stay where they are, so that a slider does not reshuffle them.
 * @param {HTMLElement} target
 * @param {AbortSignal} signal
 * @returns {Promise<(order: Order) => void>}
 */
export async function openPreview(target, signal) {
  const stage = await Bunce.mount({ target, label: "Preview", signal });
  const { world } = stage;
  const floating = {
    gravity: world.gravity,
    restitution: world.restitution,
    friction: world.friction,
  };

  return (order) => {
    const { characters, radius } = order;
    const count = characters.length ? order.count : 0;
    Object.assign(world, floating, physicsOf(order));
    for (const body of stage.bodies.slice(count)) body.remove();
    while (world.count < count) stage.add({ radius });
    for (const [index, body] of stage.bodies.entries()) {
      const character = characters[index % characters.length].id;
      Object.assign(body, { character, radius, mass: (radius / 20) ** 2 });
    }
  };
}
