import { resolve } from "./predict.js";
import { NAMES } from "./setup.js";

/** @typedef {import("./setup.js").Puck} Puck */

const HEAD = 11; // px

/**
 * Draws the velocities before, on the burgers, and after, on their outlines at the moment of impact.
 * @param {HTMLElement} layer
 * @returns {(setup: import("./setup.js").Setup, outcome: import("./predict.js").Outcome) => void}
 */
export function createDiagram(layer) {
  const svg = shape("svg", "diagram", { "aria-hidden": "true" });
  layer.append(svg);

  return ({ pucks, arrowTime }, { courses, hit }) => {
    svg.replaceChildren();
    for (const course of courses) {
      const d = `M${course.map(({ x, y }) => `${x} ${y}`).join("L")}`;
      svg.append(shape("path", "course", { d }));
    }
    if (hit) {
      const { x, y, nx, ny, after } = hit;
      const reach = 1.6 * after.pucks.reduce((sum, { radius }) => sum + radius, 0);
      /** @type {(dx: number, dy: number) => { d: string }} */
      const axis = (dx, dy) => ({ d: `M${x - dx} ${y - dy}L${x + dx} ${y + dy}` });
      svg.append(
        ...after.pucks.flatMap(ghost),
        shape("path", "axis normal", axis(nx * reach, ny * reach)),
        shape("path", "axis tangential", axis(ny * reach, -nx * reach)),
        ...after.pucks.map((puck) => arrows("after", puck, arrowTime, hit)),
      );
    }
    for (const [index, puck] of pucks.entries()) {
      // One that bounces on the way arrives with another velocity, so this one's parts mean nothing.
      const isDirect = courses[index].length === 2;
      svg.append(arrows("before", puck, arrowTime, isDirect ? hit : undefined));
    }
  };
}

/** @type {(puck: Puck, index: number) => SVGElement[]} */
function ghost({ x, y, vx, vy, radius }, index) {
  const behind = Math.atan2(-vy, -vx); // the one place that no arrow crosses
  const label = shape("text", "name", {
    x: x + 0.55 * radius * Math.cos(behind),
    y: y + 0.55 * radius * Math.sin(behind),
  });
  label.textContent = `${NAMES[index]}′`;
  return [shape("circle", "ghost", { cx: x, cy: y, r: radius }), label];
}

/**
 * A velocity and, if there is a hit, the rectangle of its normal and tangential parts.
 * @type {(moment: string, puck: Puck, arrowTime: number, hit?: import("./predict.js").Hit) => SVGElement}
 */
function arrows(moment, puck, arrowTime, hit) {
  const group = shape("g", moment, { transform: `translate(${puck.x} ${puck.y})` });
  if (hit) {
    const parts = resolve(puck, hit);
    const [n, t] = [parts.normal * arrowTime, parts.tangential * arrowTime];
    const { nx, ny } = hit;
    const d = `M${n * nx} ${n * ny}l${t * ny} ${-t * nx}l${-n * nx} ${-n * ny}`;
    group.append(
      shape("path", "corner", { d }),
      arrow("normal", n * nx, n * ny),
      arrow("tangential", t * ny, -t * nx),
    );
  }
  group.append(arrow("whole", puck.vx * arrowTime, puck.vy * arrowTime));
  return group;
}

/** @type {(kind: string, dx: number, dy: number) => SVGElement} */
function arrow(kind, dx, dy) {
  const length = Math.hypot(dx, dy);
  const head = Math.min(HEAD, length);
  const [neck, shaft, barb] = [length - head, head / 7, head / 2];
  return shape("path", `arrow ${kind}`, {
    d: `M0 ${shaft}H${neck}V${barb}L${length} 0L${neck} ${-barb}V${-shaft}H0Z`,
    transform: `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });
}

/** @type {(tag: string, classes: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, classes, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: classes, ...attributes })) {
    node.setAttribute(name, String(value));
  }
  return node;
}
