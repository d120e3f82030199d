// A mallet is an obstacle that sweeps toward its player's hand, so the puck takes its true speed.
// The ends of the world are open, and a goal is the puck leaving.

/** @import { Obstacle, Stage } from "bunce" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ name: string, color: string, home: Point, aim: Point, mallet: Obstacle }} Player */

const [WIDTH, HEIGHT, RAIL, CORNER, GOAL] = [420, 680, 14, 76, 160];
const [PUCK, MALLET] = [18, 30];
/** Top speeds, in px/s. */
const [PUCK_SPEED, HAND_SPEED, KEY_SPEED, PAGE_SPEED] = [1600, 1500, 520, 430];
const GOAL_SLOPE = 500; // px/s²
const WINNING_SCORE = 5;

const byId = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const board = byId("board");

/** @type {(value: number, middle: number, reach: number) => number} */
const within = (value, middle, reach) => Math.max(middle - reach, Math.min(value, middle + reach));

Bunce.mount({
  target: board,
  width: WIDTH,
  height: HEIGHT,
  walls: { top: false, bottom: false },
  fixedStep: 1 / 240,
  drag: 0.45,
  restitution: 0.85,
  reducedMotion: false, // Nothing moves until a player does.
  grabbable: false,
  decorative: true,
}).then(play);

/** @param {Stage} stage */
function play(stage) {
  const { world } = stage;
  addRails(stage);
  const puck = stage.add({ x: 0, y: 0, radius: PUCK, character: "ball", color: "#1d2433" });
  /** @type {(name: string, color: string, y: number) => Player} */
  const join = (name, color, y) => {
    const home = { x: WIDTH / 2, y };
    const mallet = world.addPeg({ ...home, radius: MALLET, restitution: 0.5 });
    return { name, color, home, aim: home, mallet };
  };
  const [red, blue] = [join("red", "#e5392d", HEIGHT - 80), join("blue", "#2f80ed", 80)];
  /** @type {Map<number, Player>} A finger keeps the mallet of the half where it came down. */
  const fingers = new Map();
  const keys = new Set();
  let mayStrike = true;

  /** @param {Player} player */
  function serveTo({ home }) {
    puck.moveTo(WIDTH / 2, within(home.y, HEIGHT / 2, 90));
    puck.throw(0, 0);
  }

  function start() {
    for (const { name } of [red, blue]) byId(name).value = 0;
    serveTo(red);
  }

  /** @type {(player: Player, reach: number) => void} Each mallet keeps to its own half. */
  function steer({ mallet, aim, home }, reach) {
    const halfY = (home.y < HEIGHT / 2 ? RAIL : HEIGHT - RAIL) / 2 + HEIGHT / 4;
    const dx = within(aim.x, WIDTH / 2, WIDTH / 2 - RAIL - MALLET) - mallet.centre.x;
    const dy = within(aim.y, halfY, HEIGHT / 4 - RAIL / 2 - MALLET) - mallet.centre.y;
    const share = Math.min(1, reach / Math.hypot(dx, dy));
    mallet.sweepBy(share * dx, share * dy);
  }

  /** @param {Player} player The page strikes once, and goes back to its goal. */
  function plan({ mallet, home }) {
    const guard = { x: within(puck.x, home.x, GOAL / 4), y: home.y };
    if (Math.hypot(guard.x - mallet.centre.x, guard.y - mallet.centre.y) < 1) mayStrike = true;
    const isSafe = puck.y > mallet.centre.y || puck.speed < PAGE_SPEED / 4;
    if (!mayStrike || !isSafe || puck.y > HEIGHT / 2 + PUCK) return guard;
    // It hangs back until it is in line, and so hits the puck forward.
    const x = puck.x + 0.08 * puck.vx;
    return { x, y: puck.y - 2 * Math.abs(x - mallet.centre.x) + MALLET };
  }

  stage.on("step", ({ dt }) => {
    const isAlone = byId("alone").checked;
    if (isAlone) blue.aim = plan(blue);
    // The goals slope away, so that the puck cannot stop out of reach.
    puck.gravity = puck.y < 0 ? -GOAL_SLOPE : puck.y > HEIGHT ? GOAL_SLOPE : null;
    const excess = puck.speed / PUCK_SPEED;
    if (excess > 1) puck.throw(puck.vx / excess, puck.vy / excess);
    if (keys.size) {
      const { x, y } = red.mallet.centre;
      const push = (/** @type {string} */ way) => (keys.has(`Arrow${way}`) ? KEY_SPEED * dt : 0);
      red.aim = { x: x + push("Right") - push("Left"), y: y + push("Down") - push("Up") };
    }
    steer(red, HAND_SPEED * dt);
    steer(blue, (isAlone ? PAGE_SPEED : HAND_SPEED) * dt);
  });

  stage.on("touch", ({ other }) => {
    if (other === blue.mallet) mayStrike = false;
  });

  stage.on("leave", ({ side }) => {
    const [scorer, loser] = side === "top" ? [red, blue] : [blue, red];
    if (++byId(scorer.name).value < WINNING_SCORE) return serveTo(loser);
    byId("verdict").textContent = `${scorer === red ? "Red" : "Blue"} wins`;
    byId("end").showModal();
  });

  stage.on("overlay", (context) => {
    for (const player of [red, blue]) drawMallet(context, player);
  });

  board.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    const aim = stage.toWorld(event.clientX, event.clientY);
    const player = !byId("alone").checked && aim.y < HEIGHT / 2 ? blue : red;
    if ([...fingers.values()].includes(player)) return;
    fingers.set(event.pointerId, player);
    player.aim = aim;
  });
  addEventListener("pointermove", ({ pointerId, pointerType, clientX, clientY }) => {
    const player = fingers.get(pointerId) ?? (pointerType !== "touch" && red);
    if (player) player.aim = stage.toWorld(clientX, clientY);
  });
  addEventListener("pointerup", ({ pointerId }) => fingers.delete(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  board.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    keys.add(event.key);
    if (/^Arrow(Up|Down)/.test(event.key)) event.preventDefault(); // The page may scroll.
  });
  addEventListener("keyup", ({ key }) => keys.delete(key));
  board.addEventListener("blur", () => keys.clear());
  byId("players").addEventListener("change", start);
  byId("end").addEventListener("close", start);
  start();
}

/** @param {Stage} stage */
function addRails({ world }) {
  const width = (WIDTH - GOAL) / 2;
  for (const left of [0, WIDTH - RAIL]) world.addBox({ left, top: 0, width: RAIL, height: HEIGHT });
  for (const left of [0, WIDTH - width]) {
    for (const top of [0, HEIGHT - RAIL]) world.addBox({ left, top, width, height: RAIL });
  }
  for (let quarter = 0; quarter < 4; quarter++) {
    const x = quarter % 3 ? RAIL + CORNER : WIDTH - RAIL - CORNER;
    const y = quarter < 2 ? HEIGHT - RAIL - CORNER : RAIL + CORNER;
    const from = (quarter * Math.PI) / 2;
    world.addRing({ x, y, radius: CORNER, from, to: from + Math.PI / 2 });
  }
}

/** @type {(context: CanvasRenderingContext2D, player: Player) => void} */
function drawMallet(context, { mallet, color }) {
  const { x, y } = mallet.centre;
  [color, "#0003", color, "#fff5"].forEach((fill, ring) => {
    context.beginPath();
    context.arc(x, y, MALLET - 7 * ring, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
  });
}
