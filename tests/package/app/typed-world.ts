// Compiled against the installed package with no DOM library, never run.
import { type BunceExports, COLUMN, createWorld, type Impact, type Scene } from "bunce/world";

const world = await createWorld({ gravity: 1000, wasm: new Uint8Array() });
const rows: Float32Array = world.array;

export const x: number = rows[world.add({ x: 1, y: 2 }).id * world.stride + COLUMN.X];
export const impacts: Impact[] = world.impacts;
export const scene: Scene = world.toJSON();
// The type that an imported JSON file has.
declare const level: { format: string; obstacles: { type: string }[]; bodies: { x: number }[] };
world.load(level);
world.load({ ...scene, score: 3 });
scene.bodies[0].data = { player: 1 };
export const bytes = (core: BunceExports): number => core.memory.buffer.byteLength;

// @ts-expect-error: there is no DOM here
export const title = document.title;
// @ts-expect-error: the core is not given by its address
await createWorld({ wasm: "bunce.wasm" });
// @ts-expect-error: a scene has to be awaited
world.load(Promise.resolve(scene));
// @ts-expect-error: the rows are numbers
world.array[0] = "1";
// @ts-expect-error: memory has no such member
export const size = (core: BunceExports) => core.memory.size;
