import Matter from "matter-js";
import { DT } from "../../scenes.js";
import { isElastic, walls } from "./settings.js";

const { Bodies, Body, Composite, Engine, Resolver } = Matter;
const USUAL_THRESHOLD = Resolver._restingThresh;

// matter-js counts velocity in pixels a sixtieth of a second, and gravity in pixels a ms².
function load(scene) {
  const elastic = isElastic(scene);
  const gravity = { x: 0, y: scene.gravity, scale: 1e-6 };
  const engine = Engine.create({ gravity, enableSleeping: !elastic });
  const material = { restitution: scene.restitution, friction: scene.friction, frictionAir: 0 };
  if (scene.friction === 0) material.frictionStatic = 0;

  const sides = walls(scene).map(({ x, y, width, height }) =>
    Bodies.rectangle(x, y, width, height, { isStatic: true }),
  );
  const circles = scene.bodies.map(({ x, y, vx, vy, radius, mass }) => {
    const circle = Bodies.circle(x, y, radius, material);
    Body.setMass(circle, mass);
    // Its circles are polygons, whose corners would turn speed into spin.
    if (elastic) Body.setInertia(circle, Infinity);
    Body.setVelocity(circle, { x: vx / 60, y: vy / 60 });
    return circle;
  });
  Composite.add(engine.world, sides.concat(circles));
  return {
    step() {
      Resolver._restingThresh = elastic ? 1e-6 : USUAL_THRESHOLD;
      Engine.update(engine, 1000 * DT);
    },
    read: () =>
      circles.map(({ position, velocity }, i) => ({
        ...scene.bodies[i],
        ...position,
        vx: velocity.x * 60,
        vy: velocity.y * 60,
      })),
    free: () => Engine.clear(engine),
  };
}

export const matter = {
  name: "matter-js",
  download: ["node_modules/matter-js/build/matter.min.js"],
  load,
};
