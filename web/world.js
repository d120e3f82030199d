// `bunce/world`: the physics alone, with no DOM code, for Node and workers.
import * as check from "./world/checks.js";
import { instantiate } from "./world/loader.js";
import { World as BoxWorld, WORLD_RULES } from "./world/world.js";

export { COLUMN, FLAG } from "./world/layout.js";

/** @typedef {import("./world/body.js").Body} Body */
/** @typedef {import("./world/spawn.js").BodyOptions} BodyOptions */
/** @typedef {import("./world/exports.js").BunceExports} BunceExports */
/** @typedef {import("./world/contacts.js").Hit} Hit */
/** @typedef {import("./world/contacts.js").Impact} Impact */
/** @typedef {import("./world/obstacle.js").Obstacle} Obstacle */
/** @typedef {import("./world/obstacle-options.js").ObstacleOptions} ObstacleOptions */
/** @typedef {import("./world/scene.js").Scene} Scene */
/** @typedef {import("./world/shapes.js").Shape} Shape */
/** @typedef {import("./world/snapshot.js").Snapshot} Snapshot */
/** @typedef {import("./world/world.js").WorldEvents} WorldEvents */
/** @typedef {import("./world/world.js").World} World */
/** @typedef {import("./world/world.js").WorldOptions} WorldOptions */

/**
 * An empty box with four walls.
 * @param {WorldOptions} [options]
 * @returns {Promise<World>}
 */
export async function createWorld(options = {}) {
  const { wasm, ...checked } = check.options("options", options, WORLD_RULES);
  return new BoxWorld(await instantiate(wasm), checked);
}
