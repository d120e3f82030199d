// Uses every entry point where there is no DOM, and prints what it found.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

let compiles = 0;
const { compile } = WebAssembly;
WebAssembly.compile = (bytes) => ++compiles && compile(bytes);

const main = await import("bunce");
const { createWorld } = await import("bunce/world");
await import("bunce/element");
await import("bunce/sprites");
await import("bunce/generate");
await import("bunce/elements");
await import("bunce/sound");
await import("bunce/tilt");
const compilesOnImport = compiles;

await main.createWorld();
const world = await createWorld();
const body = world.add({ x: 100, y: 300, vx: 600 });
world.step(0.5);

const bytes = readFileSync(createRequire(import.meta.url).resolve("bunce/bunce.wasm"));
const { instance } = await WebAssembly.instantiate(bytes);
const mount = await main.mount().catch((error) => error.code);
const abi = instance.exports.abi_version();
console.log(JSON.stringify({ compilesOnImport, compiles, x: Math.round(body.x), abi, mount }));
