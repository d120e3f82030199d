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

/** One body at the box's middle bears all of the capsules. */
function addCapsules(world, shape, { capsules = [], width, height, spin }) {
  const definition = b2.b2DefaultBodyDef();
  definition.position = vector(width / 2, height / 2);
  if (spin)
    Object.assign(definition, { type: b2.b2BodyType.b2_kinematicBody, angularVelocity: spin });
  const frame = b2.b2CreateBody(world, definition);
  const [capsule, segment] = [new b2.b2Capsule(), new b2.b2Segment()];
  for (const { x1, y1, x2, y2, radius } of capsules) {
    capsule.center1 = segment.point1 = vector(x1 - width / 2, y1 - height / 2);
    capsule.center2 = segment.point2 = vector(x2 - width / 2, y2 - height / 2);
    capsule.radius = metres(radius);
    if (radius > 0) b2.b2CreateCapsuleShape(frame, shape, capsule);
    else b2.b2CreateSegmentShape(frame, shape, segment);
  }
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
  addCapsules(world, shape, scene);

  definition.type = b2.b2BodyType.b2_dynamicBody;
  // Otherwise spin is capped, and with it the speed of rolling.
  definition.allowFastRotation = true;
  definition.linearDamping = scene.drag ?? 0;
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
    step: (dt = DT) => b2.b2World_Step(world, dt, SUB_STEPS),
    read: () => ids.map(readBody),
    setGravity: (x, y) => b2.b2World_SetGravity(world, vector(x, y)),
    push(field) {
      for (const [i, { x, y, mass }] of ids.map(readBody).entries()) {
        const [ax, ay] = field(x, y);
        b2.b2Body_ApplyForceToCenter(ids[i], vector(mass * ax, mass * ay), true);
      }
    },
    free: () => b2.b2DestroyWorld(world),
  };
}

const BUILD = "node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe";
export const box2d = { name: "Box2D 3", download: [`${BUILD}.mjs`, `${BUILD}.wasm`], load };
