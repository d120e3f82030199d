// A scene in the core, behind the few calls that the benchmark's other engines also answer.
import { DT } from "../scenes.js";
import { load, ok, readAll, shared } from "./core.js";

/** Takes what `load` takes. */
export function drive(scene, options) {
  const core = load(scene, options);
  return {
    core,
    step: (dt = DT) => ok(core.step(dt)),
    read: () => readAll(core),
    setGravity: (x, y) => ok(core.set_gravity(x, y)),
    /** Accelerates every body by `field(x, y)` (px/s²) for the next step, which lasts `dt`. */
    push(field, dt) {
      const [rows, stride] = [shared(core), core.body_stride()];
      for (let at = 0; at < rows.length; at += stride) {
        const [ax, ay] = field(rows[at], rows[at + 1]);
        rows[at + 2] += ax * dt;
        rows[at + 3] += ay * dt;
      }
    },
  };
}
