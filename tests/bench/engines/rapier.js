import current from "@dimforge/rapier2d-compat";
import simd from "@dimforge/rapier2d-simd-compat";
import { speed } from "../../measure.js";
import { DT } from "../../scenes.js";
import { bars, density, inPixels, isElastic, isFast, metres, walls } from "./settings.js";

function load({ World, RigidBodyDesc, ColliderDesc }, scene) {
  const world = new World({ x: 0, y: metres(scene.gravity) });
  const withMaterial = (collider) =>
    collider.setFriction(scene.friction).setRestitution(scene.restitution);

  for (const { x, y, width, height } of walls(scene)) {
    const box = ColliderDesc.cuboid(metres(width / 2), metres(height / 2));
    world.createCollider(withMaterial(box).setTranslation(metres(x), metres(y)));
  }
  // One body at the box's middle bears all of the capsules.
  const kind = scene.spin ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.fixed();
  const frame = world.createRigidBody(
    kind
      .setTranslation(metres(scene.width / 2), metres(scene.height / 2))
      .setAngvel(scene.spin ?? 0),
  );
  for (const { x, y, length, angle, radius } of bars(scene)) {
    // Rapier's capsule stands upright.
    const half = metres(length / 2);
    const bar =
      radius > 0
        ? ColliderDesc.capsule(half, metres(radius))
        : ColliderDesc.segment({ x: 0, y: -half }, { x: 0, y: half });
    bar.setTranslation(metres(x), metres(y)).setRotation(angle - Math.PI / 2);
    world.createCollider(withMaterial(bar), frame);
  }
  const handles = scene.bodies.map((body) => {
    const handle = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(metres(body.x), metres(body.y))
        .setLinvel(metres(body.vx), metres(body.vy))
        .setLinearDamping(scene.drag ?? 0)
        .setCanSleep(!isElastic(scene))
        .setCcdEnabled(isFast(body))
        .setSoftCcdPrediction(isFast(body) ? metres(2 * speed(body) * DT) : 0),
    );
    const ball = ColliderDesc.ball(metres(body.radius)).setDensity(density(body));
    world.createCollider(withMaterial(ball), handle);
    return handle;
  });
  const read = () =>
    handles.map((it, i) => inPixels(scene.bodies[i], it.translation(), it.linvel()));
  return {
    step(dt = DT) {
      world.timestep = dt;
      world.step();
    },
    read,
    setGravity(x, y) {
      world.gravity = { x: metres(x), y: metres(y) };
    },
    push(field) {
      for (const [i, { x, y, mass }] of read().entries()) {
        const [ax, ay] = field(x, y);
        handles[i].resetForces(false);
        handles[i].addForce({ x: metres(mass * ax), y: metres(mass * ay) }, true);
      }
    },
    free: () => world.free(),
  };
}

async function engine(name, rapier, file) {
  await rapier.init();
  const download = [`node_modules/@dimforge/${file}`];
  return { name, download, load: (scene) => load(rapier, scene) };
}

export const rapiers = [
  await engine("Rapier SIMD 0.19", simd, "rapier2d-simd-compat/rapier.mjs"),
  await engine("Rapier 0.21", current, "rapier2d-compat/dist/rapier.mjs"),
];
