// The preview plays the shot on the real table, and then restores a snapshot. With a fixed step,
// the shot itself goes the same way to the last bit. Undo is one more snapshot.

/** @import { Body, Snapshot, Stage } from "bunce" */

const STEP = 1 / 120;
const RADIUS = 13;
/** In px/s. A shot that is too slow is called off. */
const [LEAST_SPEED, TOP_SPEED, SPEED_PER_PULL] = [80, 1800, 8];
/** A ball's `data` is its number, and the cue ball's is 0. */
const COLORS = "#fffff5 #fc2 #37e #e33 #95d #f82 #7d4 #a34 #223 #f9c #5de".split(" ");

const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const board = byId("board");

Bunce.mount({
  target: board,
  width: 880,
  height: 480,
  fixedStep: STEP,
  drag: 0.9,
  stopSpeed: 12,
  restitution: 0.96,
  drawObstacles: "#12573f",
  reducedMotion: false, // Nothing moves until the player shoots.
  grabbable: false,
  decorative: true,
}).then(play);

/** @param {Stage} stage */
function play(stage) {
  const { world } = stage;
  /** @type {Snapshot[]} The table before each shot. */
  const history = [];
  /** @type {{ ball: Body, trail: Path2D }[]} */
  let preview = [];
  /** @type {{ id: number, x: number, y: number } | undefined} Of the one pointer that aims. */
  let press;
  let [angle, speed] = [0, 0];

  // The wood, felt and holes are drawn to these measures in pool.html.
  const cushion = { radius: 9, restitution: 0.75 };
  for (const x of [31, 849]) world.addCapsule({ x1: x, y1: 76, x2: x, y2: 404, ...cushion });
  for (const y of [31, 449]) {
    for (const x of [76, 472]) world.addCapsule({ x1: x, y1: y, x2: x + 332, y2: y, ...cushion });
  }
  const pocket = { radius: 12, sensor: true };
  for (const y of [25, 455]) world.addPeg({ x: 440, y, ...pocket });
  for (const x of [38, 842]) for (const y of [38, 442]) world.addPeg({ x, y, ...pocket });

  const addBall = (data = 0, x = 240, y = 240) =>
    stage.add({ x, y, radius: RADIUS, data, character: "ball", color: COLORS[data] });
  addBall();
  for (let row = 0; row < 4; row++) {
    for (let across = -row; across <= row; across += 2) {
      addBall(world.count, 620 + row * RADIUS * Math.sqrt(3), 240 + across * RADIUS);
    }
  }

  const cueBall = () => world.bodies.find((ball) => ball.data === 0);
  const ballsLeft = () => world.bodies.filter((ball) => ball.data > 0).length;
  const canShoot = () => !world.moving && speed >= LEAST_SPEED;
  const strike = () => cueBall()?.throw(speed * Math.cos(angle), speed * Math.sin(angle));

  function aim(newAngle = angle, newSpeed = 0) {
    [angle, speed] = [newAngle, Math.min(newSpeed, TOP_SPEED)];
    preview = canShoot() ? rehearse() : [];
    stage.wake();
  }

  function rehearse() {
    const before = world.snapshot();
    const runs = world.bodies.map((ball) => ({ ball, trail: new Path2D() }));
    for (strike(); world.moving; world.step(STEP)) {
      for (const { ball, trail } of runs) if (!ball.removed) trail.lineTo(ball.x, ball.y);
    }
    for (const { ball, trail } of runs) if (!ball.removed) trail.addPath(circle(ball, RADIUS));
    world.restore(before);
    return runs;
  }

  function shoot() {
    if (!canShoot()) return putCueDown();
    history.push(world.snapshot());
    strike();
    putCueDown();
  }

  function putCueDown() {
    press = undefined;
    aim();
  }

  function backTo(shots = 0) {
    if (shots < history.length) world.restore(history.splice(shots)[0]);
    aim();
  }

  stage.on("enter", ({ body }) => body.remove());
  stage.on("rest", () => {
    if (!cueBall()) addBall();
    byId("verdict").textContent = `Cleared in ${history.length}`;
    if (!ballsLeft()) byId("end").showModal();
    aim(angle, speed);
  });
  stage.on("frame", () => {
    byId("shots").value = history.length;
    byId("left").value = ballsLeft();
    byId("undo").disabled = !history.length;
  });
  stage.on("underlay", (context) => {
    Object.assign(context, { lineWidth: 2, lineJoin: "round", globalAlpha: 0.8 });
    for (const { ball, trail } of preview) {
      context.strokeStyle = COLORS[ball.data];
      context.stroke(trail);
    }
  });
  stage.on("overlay", (context) => {
    for (const ball of world.bodies) decorate(context, ball);
  });

  board.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    if (press || event.button) return;
    board.setPointerCapture(event.pointerId);
    press = { id: event.pointerId, ...stage.toWorld(event.clientX, event.clientY) };
    aim();
  });
  board.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press?.id) return;
    const { x, y } = stage.toWorld(event.clientX, event.clientY);
    const [dx, dy] = [press.x - x, press.y - y];
    aim(Math.atan2(dy, dx), SPEED_PER_PULL * Math.hypot(dx, dy));
  });
  board.addEventListener("pointerup", (/** @type {PointerEvent} */ event) => {
    if (event.pointerId === press?.id) shoot();
  });
  board.addEventListener("pointercancel", putCueDown);
  addEventListener("resize", putCueDown); // The table may have turned under the finger.
  board.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const { key, shiftKey } = event;
    if (/^( |ArrowUp|ArrowDown)/.test(key)) event.preventDefault(); // The page may scroll.
    const turn = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
    const boost = { ArrowDown: -1, ArrowUp: 1 }[key] ?? 0;
    const newSpeed = Math.max((speed || TOP_SPEED / 2) + 50 * boost, LEAST_SPEED);
    if (turn || boost) aim(angle + turn * (shiftKey ? 0.003 : 0.05), newSpeed);
    if (key === " ") shoot();
  });
  byId("undo").addEventListener("click", () => {
    backTo(history.length - 1);
    if (!history.length) board.focus(); // The button is about to be disabled.
  });
  byId("restart").addEventListener("click", () => backTo(0));
  byId("end").addEventListener("close", () => backTo(0));
}

/** @type {(centre: Body, radius: number) => Path2D} */
function circle({ x, y }, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @type {(context: CanvasRenderingContext2D, ball: Body) => void} */
function decorate(context, ball) {
  const { x, y, data } = ball;
  const shade = context.createRadialGradient(x - 4, y - 5, 5, x - 2, y - 2, 1.3 * RADIUS);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#0007");
  context.fillStyle = "#fff";
  context.fill(circle(ball, 7));
  context.fillStyle = shade;
  context.fill(circle(ball, RADIUS));
  Object.assign(context, { fillStyle: "#222", font: "bold 10px system-ui", textAlign: "center" });
  context.fillText(data || "", x, y + 3.5);
}
