import createBox2D from "box2d3-wasm";
import { DT } from "../../scenes.js";
import { density, inPixels, isElastic, isFast, metres, walls } from "./settings.js";

const SUB_STEPS = 4;

// In Node this is the SIMD build. A world without a task system runs on the calling thread.
const b2 = await createBox2D({ pthreadCount: 0 });

const scratch = new b2.b2Vec2(0, 0);
function vector(x, y) {
  scratch.x = metres(x);
  scratch.y = metres(y);
  return scratch;
}

function createWorld(scene) {
  const definition = b2.b2DefaultWorldDef();
  definition.gravity = vector(0, scene.gravity);
  definition.maximumLinearSpeed = metres(1e7);
  if (isElastic(scene)) Object.assign(definition, { enableSleep: false, restitutionThreshold: 0 });
  return b2.b2CreateWorld(definition);
}

function load(scene) {
  const world = createWorld(scene);
  const shape = b2.b2DefaultShapeDef();
  const { material } = shape;
  Object.assign(material, { friction: scene.friction, restitution: scene.restitution });
  shape.material = material;

  const definition = b2.b2DefaultBodyDef();
  for (const { x, y, width, height } of walls(scene)) {
    definition.position = vector(x, y);
    const box = b2.b2MakeBox(metres(width / 2), metres(height / 2));
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, definition), shape, box);
  }

  definition.type = b2.b2BodyType.b2_dynamicBody;
  const circle = new b2.b2Circle();
  circle.center = vector(0, 0);
  const ids = scene.bodies.map((body, i) => {
    definition.position = vector(body.x, body.y);
    definition.linearVelocity = vector(body.vx, body.vy);
    // Box2D never sweeps a bullet against a bullet, so of two fast bodies it is best to flag one.
    definition.isBullet = isFast(body) && i % 2 === 0;
    circle.radius = metres(body.radius);
    shape.density = density(body);
    const id = b2.b2CreateBody(world, definition);
    b2.b2CreateCircleShape(id, shape, circle).delete?.();
    return id;
  });

  function readBody(id, i) {
    const vectors = [b2.b2Body_GetPosition(id), b2.b2Body_GetLinearVelocity(id)];
    const body = inPixels(scene.bodies[i], ...vectors);
    for (const each of vectors) each.delete();
    return body;
  }
  return {
    step: () => b2.b2World_Step(world, DT, SUB_STEPS),
    read: () => ids.map(readBody),
    free: () => b2.b2DestroyWorld(world),
  };
}

const BUILD = "node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe";
export const box2d = { name: "Box2D 3", download: [`${BUILD}.mjs`, `${BUILD}.wasm`], load };
