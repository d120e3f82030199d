import Matter from "matter-js";
import { DT } from "../../scenes.js";
import { bars, isElastic, walls } from "./settings.js";

const { Bodies, Body, Composite, Engine, Resolver } = Matter;
const USUAL_THRESHOLD = Resolver._restingThresh;

// matter-js counts velocity in pixels a sixtieth of a second, and gravity in pixels a ms².
function load(scene) {
  const elastic = isElastic(scene);
  const gravity = { x: 0, y: scene.gravity, scale: 1e-6 };
  // A static body that turns would not wake the sleepers on it.
  const engine = Engine.create({ gravity, enableSleeping: !elastic && !scene.spin });
  const material = {
    restitution: scene.restitution,
    friction: scene.friction,
    frictionAir: (scene.drag ?? 0) / 60,
  };
  if (scene.friction === 0) material.frictionStatic = 0;

  const sides = walls(scene).map(({ x, y, width, height }) =>
    Bodies.rectangle(x, y, width, height, { isStatic: true }),
  );
  const middle = { x: scene.width / 2, y: scene.height / 2 };
  const planks = bars(scene).map(({ x, y, length, angle, radius }) =>
    Bodies.rectangle(middle.x + x, middle.y + y, length + 2 * radius, 2 * radius, {
      isStatic: true,
      angle,
    }),
  );
  const circles = scene.bodies.map(({ x, y, vx, vy, radius, mass }) => {
    const circle = Bodies.circle(x, y, radius, material);
    Body.setMass(circle, mass);
    // Its circles are polygons, whose corners would turn speed into spin.
    if (elastic) Body.setInertia(circle, Infinity);
    Body.setVelocity(circle, { x: vx / 60, y: vy / 60 });
    return circle;
  });
  Composite.add(engine.world, sides.concat(planks, circles));
  return {
    step(dt = DT) {
      if (scene.spin) for (const plank of planks) Body.rotate(plank, scene.spin * dt, middle, true);
      Resolver._restingThresh = elastic ? 1e-6 : USUAL_THRESHOLD;
      Engine.update(engine, 1000 * dt);
    },
    read: () =>
      circles.map(({ position, velocity }, i) => ({
        ...scene.bodies[i],
        ...position,
        vx: velocity.x * 60,
        vy: velocity.y * 60,
      })),
    setGravity: (x, y) => Object.assign(engine.gravity, { x, y }),
    push(field) {
      for (const circle of circles) {
        const { position, mass } = circle;
        const [x, y] = field(position.x, position.y).map((part) => mass * part * gravity.scale);
        Body.applyForce(circle, position, { x, y });
      }
    },
    free: () => Engine.clear(engine),
  };
}

export const matter = {
  name: "matter-js",
  download: ["node_modules/matter-js/build/matter.min.js"],
  // Every shape of its has an area.
  lacksLines: true,
  load,
};
