// What the smallest worlds and the largest take.
import { sum } from "../measure.js";
import { gas } from "../scenes.js";
import { figure, progress } from "./format.js";

const STEPS = 20;

/** Two lines: the memory of a small world, and the memory, speed and exactness of a vast one. */
export function scaleNotes(engine) {
  const small = engine.load(gas(20));
  small.step();

  progress("gas 1,000,000");
  const { core, step } = engine.load(gas(1e6));
  const steps = Array.from({ length: STEPS }, () => {
    const start = performance.now();
    step();
    return { ms: performance.now() - start, exact: core.step_was_exact() };
  });
  // The first step also sorts the bodies, which no later one has to do from scratch.
  const mean = sum(steps.slice(1), ({ ms }) => ms) / (STEPS - 1);
  const exact = sum(steps, (each) => each.exact);
  return `- A gas of 20 takes ${figure(small.core.memory.buffer.byteLength / 1000)} KB of memory.
- A gas of 1,000,000 takes ${figure(core.memory.buffer.byteLength / 1e6)} bytes a body and ${figure(mean)} ms a step. Of its first ${STEPS} steps, ${exact} are exact.`;
}
