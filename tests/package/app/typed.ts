// Compiled against the installed package, never run.
import { type Body, type BunceExports, mount, type Stage } from "bunce";
import type { BunceStageElement } from "bunce/element";
import { mountElements } from "bunce/elements";
import { generateCharacter } from "bunce/generate";
import { cutOut } from "bunce/sprites";
import { createWorld, type World } from "bunce/world";

const world: World = await createWorld({ gravity: [0, 1000] });
world.gravity = 500;
const body: Body = world.add({ x: 1, y: world.gravity.y });
const stage: Stage = await mount({ target: "#hero", count: 3, drag: 1 });
stage.on("collide", (impact) => impact.kind === "body" && impact.other.throw(impact.speed, 0));
stage.on("underlay", (context) => context.fillRect(body.x, body.y, 1, 1));
await mount({ target: document.querySelector("#hero") });
stage.add({ element: document.querySelector(".logo"), vx: 300 });
await mountElements(document.querySelector(".logo"));

export const ready = (element: BunceStageElement): Promise<Stage> => element.ready;
export const step = (core: BunceExports): number => core.step(1 / 60);
export const frames: HTMLCanvasElement[] = (await cutOut("cat.png", { kind: "sheet" })).frames;
export const memory = (core: BunceExports): WebAssembly.Memory => core.memory;
await mount({ wasm: await WebAssembly.compileStreaming(fetch("bunce.wasm")) });
await generateCharacter("cat", "a ginger cat", { apiKey: "key" });

// @ts-expect-error: there is no such kind
await cutOut("cat.png", { kind: "film" });
// @ts-expect-error: a description is text
await generateCharacter("cat", 1, { apiKey: "key" });
// @ts-expect-error: a body needs a position
world.add({ x: 1 });
// @ts-expect-error: there is no such event
stage.on("colide", () => {});
// @ts-expect-error: a position is a number
body.x = "1";
