// Two equal burgers that touch become one of the next size. "touch" tells of every contact, however
// it came about, so a burger that is born against its twin merges again.

/** @import { Body, Stage } from "bunce" */

const [WIDTH, HEIGHT] = [400, 600];
const LINE = 100;
const CHUTE_Y = 48;
const KEY_STRIDE = 12;

/** A burger's `data` is its size: its place in these lists. */
const RADII = [19, 25, 32, 41, 51, 62, 75, 90, 108];
const COLORS = "#ee4466 #3388ee #22aa77 #9955dd #ff8822 #11bbdd #ee66cc #88bb22 #eebb00".split(" ");
const DROPPED_SIZES = 4;
/** For a radius of 100. */
const TOP_BUN = new Path2D("M-95-19A97 97 0 0 1 95-19A95 23 0 0 1-95-19");

const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const board = byId("board");

const isOverLine = (/** @type {Body} */ burger) => burger.y - burger.radius < LINE;

Bunce.mount({
  target: board,
  width: WIDTH,
  height: HEIGHT,
  walls: { top: false },
  gravity: 1800,
  drag: 0.2,
  restitution: 0.15,
  friction: 0.3,
  acting: false,
  grabbable: false,
  decorative: true,
}).then(play);

/** @param {Stage} stage */
function play(stage) {
  const { world } = stage;
  /** @type {Body} It waits in the chute, and then falls. The next comes when it lands. */
  let newest;
  let aimX = WIDTH / 2;
  let score = 0;

  const isWaiting = () => !newest.removed && newest.mask === 0;

  function start() {
    world.clear();
    byId("score").value = score = 0;
    serve();
  }

  function serve() {
    const size = Math.floor(Math.random() * DROPPED_SIZES);
    const radius = RADII[size];
    // With no gravity and an empty mask, it hangs there and meets nothing.
    newest = world.add({ x: aimX, y: CHUTE_Y, radius, data: size, gravity: 0, mask: 0 });
  }

  /** @param {number} x */
  function aim(x) {
    aimX = Math.max(0, Math.min(x, WIDTH));
    if (isWaiting()) newest.x = aimX;
  }

  function drop() {
    if (!isWaiting()) return;
    // Dropped from exactly one place, they would balance in a tower.
    const x = newest.x + Math.random() - 0.5;
    Object.assign(newest, { x, gravity: null, mask: 0xffff });
  }

  /** @type {(one: Body, twin: Body) => void} Two of the largest leave nothing behind. */
  function merge(one, twin) {
    const size = one.data + 1;
    const middle = { x: (one.x + twin.x) / 2, y: (one.y + twin.y) / 2 };
    one.remove();
    twin.remove();
    if (size < RADII.length) world.add({ ...middle, radius: RADII[size], data: size });
    byId("score").value = score += 2 ** size;
  }

  function end() {
    byId("verdict").textContent = `Full up, with ${score} points`;
    byId("end").showModal();
  }

  stage.on("touch", ({ body, kind, other }) => {
    if (byId("end").open) return;
    if (kind === "body" && body.data === other.data) merge(body, other);
    const isLanding = kind === "body" || other === "bottom";
    if (!isLanding || (body !== newest && other !== newest)) return;
    // Over the line, it may only have met one in the air. That is judged at rest.
    if (newest.removed || !isOverLine(newest)) serve();
  });

  stage.on("rest", () => {
    if (world.bodies.some((burger) => burger.mask !== 0 && isOverLine(burger))) end();
    else if (!isWaiting()) serve();
  });

  stage.on("underlay", (context) => {
    if (isWaiting()) drawGuide(context, newest, stage);
  });
  stage.on("overlay", (context) => {
    for (const burger of world.bodies) dyeBun(context, burger);
  });

  /** @param {PointerEvent} event */
  function follow({ type, isPrimary, button, pointerId, clientX, clientY }) {
    if (!isPrimary || button > 0) return;
    if (type === "pointerdown") board.setPointerCapture(pointerId);
    if (type !== "pointerup") aim(stage.toWorld(clientX, clientY).x);
    else if (board.hasPointerCapture(pointerId)) drop();
  }
  board.addEventListener("pointerdown", follow);
  board.addEventListener("pointermove", follow);
  board.addEventListener("pointerup", follow);
  board.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const { key } = event;
    if (key === " ") event.preventDefault(); // The page may scroll.
    if (key === "ArrowLeft") aim(aimX - KEY_STRIDE);
    if (key === "ArrowRight") aim(aimX + KEY_STRIDE);
    if (key === " ") drop();
  });
  byId("restart").addEventListener("click", start);
  byId("end").addEventListener("close", start);
  start();
}

/** @type {(context: CanvasRenderingContext2D, burger: Body, stage: Stage) => void} */
function drawGuide(context, { x, y, radius, data }, { world }) {
  const fall = world.cast({ x, y, dx: 0, dy: 1, radius })?.distance ?? 0;
  context.beginPath();
  context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius + fall, radius);
  context.fillStyle = `${COLORS[data]}22`;
  context.fill();
}

/** @type {(context: CanvasRenderingContext2D, burger: Body) => void} */
function dyeBun(context, { x, y, radius, angle, data }) {
  const place = new DOMMatrix().translate(x, y).rotate((angle * 180) / Math.PI);
  const bun = new Path2D();
  bun.addPath(TOP_BUN, place.scale(radius / 100));
  Object.assign(context, { globalCompositeOperation: "color", fillStyle: COLORS[data] });
  context.fill(bun);
}

for (const [size, radius] of RADII.entries()) {
  const dot = byId("sizes").appendChild(document.createElement("li"));
  Object.assign(dot.style, { flex: radius, background: COLORS[size] });
}
