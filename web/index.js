// `bunce`: importing it does nothing, so it is safe on a server.
export { defineCharacter } from "./characters/define.js";
export { mount } from "./stage/mount.js";
export * from "./world.js";

/** @typedef {import("./stage/options.js").MountOptions} MountOptions */
/** @typedef {import("./stage/stage.js").Stage} Stage */
/** @typedef {import("./stage/events.js").StageEvents} StageEvents */
