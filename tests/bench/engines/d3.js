import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";

/** d3-force, drawing a scene's bodies to its middle. It rests when it has cooled, after 300 ticks. */
function layout(strength, iterations) {
  function load({ bodies, width, height }) {
    // Nodes that are made whole, by a literal, tick several times as fast as spread copies.
    const nodes = bodies.map(({ x, y, radius }, index) => ({ index, x, y, vx: 0, vy: 0, radius }));
    const simulation = forceSimulation(nodes)
      .force("x", forceX(width / 2).strength(strength))
      .force("y", forceY(height / 2).strength(strength))
      .force("collide", forceCollide(({ radius }) => radius).iterations(iterations))
      .stop();
    return {
      step: () => simulation.tick(),
      read: () => nodes,
      isMoving: () => simulation.alpha() >= simulation.alphaMin(),
      free() {},
    };
  }
  return { name: `d3-force ${strength}, ${iterations}`, load };
}

// Its defaults; a pull that packs as densely as Bunce; and one weak enough to leave little overlap.
export const layouts = [layout(0.1, 1), layout(0.01, 3), layout(0.008, 3)];
