import current from "@dimforge/rapier2d-compat";
import simd from "@dimforge/rapier2d-simd-compat";
import { speed } from "../../measure.js";
import { DT } from "../../scenes.js";
import { density, inPixels, isElastic, isFast, metres, walls } from "./settings.js";

function load({ World, RigidBodyDesc, ColliderDesc }, scene) {
  const world = new World({ x: 0, y: metres(scene.gravity) });
  world.timestep = DT;
  const withMaterial = (collider) =>
    collider.setFriction(scene.friction).setRestitution(scene.restitution);

  for (const { x, y, width, height } of walls(scene)) {
    const box = ColliderDesc.cuboid(metres(width / 2), metres(height / 2));
    world.createCollider(withMaterial(box).setTranslation(metres(x), metres(y)));
  }
  const handles = scene.bodies.map((body) => {
    const handle = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(metres(body.x), metres(body.y))
        .setLinvel(metres(body.vx), metres(body.vy))
        .setCanSleep(!isElastic(scene))
        .setCcdEnabled(isFast(body))
        .setSoftCcdPrediction(isFast(body) ? metres(2 * speed(body) * DT) : 0),
    );
    const ball = ColliderDesc.ball(metres(body.radius)).setDensity(density(body));
    world.createCollider(withMaterial(ball), handle);
    return handle;
  });
  return {
    step: () => world.step(),
    read: () => handles.map((it, i) => inPixels(scene.bodies[i], it.translation(), it.linvel())),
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
