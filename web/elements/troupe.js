import { batched, listen, onEnd, windowOf } from "../stage/dom.js";
import * as check from "../world/checks.js";
import { COLUMN } from "../world/layout.js";
import { Chute } from "./chute.js";
import { createFence } from "./fence.js";
import { isMovable, matchesIn, nameOf } from "./finding.js";
import { handlePresses } from "./handling.js";
import { isDistorted, measure } from "./measure.js";
import { paintingElements } from "./painter.js";
import { Piece } from "./piece.js";
import { watchLayout } from "./watch.js";

/** @import { BodyOptions } from "../world/spawn.js" */
/** @import { Movable } from "./finding.js" */

/** For an element that the site adds before it has a box. */
const STAND_IN_RADIUS = 1;
/** More changes than this in a row, with no break, are taken for answers to the stage's own. */
const MOST_ECHOES = 32;

/** The elements of one stage. It gives each a body, and keeps the two in step as the page changes. */
export class Troupe {
  #rig;
  /** @type {Map<EventTarget, Piece>} By element. */
  #pieces = new Map();
  /** @type {Set<Movable>} Those that the site has named, as against matched. */
  #named = new Set();
  #selector = "";
  #upright = false;
  /** @type {Chute | undefined} */
  #chute;
  /** Until time has passed, every body keeps to its element's place in the layout. */
  #hasRun = false;
  #isPrinting = false;
  /** How often it has followed the page since the last task of its own. */
  #echoes = 0;
  #endEchoes;
  #watch;
  #fence;

  /** @param {import("../stage/rig.js").Rig} rig */
  constructor(rig) {
    const { layer, field, signal } = rig;
    this.#rig = rig;
    this.#fence = createFence(rig);
    this.#endEchoes = batched(() => (this.#echoes = 0), signal);
    rig.painter = paintingElements(rig, () => this.#show());
    rig.onRecast = (isRestore) => this.#recast(isRestore);
    const { nameOf: characterName } = field;
    field.nameOf = (body) => (body.element ? nameOf(body.element) : characterName(body));
    handlePresses(rig, (target) => this.#pieces.get(target)?.body);

    this.#watch = watchLayout(rig, (askew) => this.#follow(askew));
    /** @param {Event} event */
    const print = ({ type }) => {
      this.#isPrinting = type === "beforeprint";
      if (this.#isPrinting) this.#uncover([...this.#pieces.values()]);
      this.#follow(false);
    };
    listen(windowOf(layer.home), "beforeprint afterprint", print, signal);
    onEnd(signal, () => this.#end());
  }

  /**
   * @param {string | Movable[]} elements
   * @param {{ drop?: boolean, upright?: boolean }} options
   */
  enlist(elements, { drop, upright = false }) {
    if (typeof elements === "string") this.#selector = elements;
    else this.#named = new Set(elements);
    this.#upright = upright;
    if (drop) {
      this.#chute = new Chute(this.#rig, (piece, state) =>
        this.#embody(piece, { ...piece.options, ...state }),
      );
    }
    this.#follow(false);
  }

  /**
   * For `stage.add`. An element has one body, so this takes the place of any that it had.
   * @param {Partial<BodyOptions> & { element?: unknown }} options
   */
  add({ element, ...options }) {
    const { layer, view } = this.#rig;
    if (!isMovable(element) || !element.isConnected || element.contains(layer.home)) {
      return check.refuse("element", element, "in the page, and not around the stage");
    }
    const piece = this.#pieces.get(element) ?? new Piece(element);
    const { body: former } = piece;
    try {
      piece.uncoverDisplay();
      measure([piece], view, layer.home, true);
      const body = this.#embody(piece, options);
      former?.remove();
      const { x, y, vx, vy, angle, spin, ...lasting } = options;
      piece.options = lasting;
      this.#named.add(element);
      this.#chute?.delete(piece);
      this.#keep(piece);
      return body;
    } finally {
      if (!this.#pieces.has(element)) piece.end();
      this.#watch.changes.takeRecords();
      this.#show();
    }
  }

  /** @param {Piece} piece */
  #keep(piece) {
    const { element, signal } = piece;
    if (this.#pieces.has(element)) return;
    this.#pieces.set(element, piece);
    this.#watch.sizes.observe(element, { box: "border-box" });
    // A browser waits to hear whether a touch may scroll only if it begins on such a listener.
    listen(element, "touchmove", () => {}, signal, { passive: false });
  }

  /** @param {Piece} piece */
  #dismiss(piece) {
    this.#pieces.delete(piece.element);
    this.#watch.sizes.unobserve(piece.element);
    this.#disembody(piece);
    piece.end();
  }

  /**
   * @param {Piece} piece
   * @param {Partial<BodyOptions>} [options] Without a place, it starts where the layout put it.
   */
  #embody(piece, options = piece.options) {
    const { home, element } = piece;
    const { x = home.x, y = home.y, radius = piece.radius || STAND_IN_RADIUS } = options;
    const body = this.#rig.world.add({ character: "none", ...options, x, y, radius });
    body.element = element;
    piece.body = body;
    piece.start = x === home.x && y === home.y ? { x: body.x, y: body.y } : undefined;
    return body;
  }

  /** @param {Piece} piece */
  #disembody(piece) {
    this.#chute?.delete(piece);
    piece.body?.remove();
    piece.body = undefined;
  }

  /** @param {import("./measure.js").Askew} askew */
  #follow(askew) {
    const { layer, view, arranger, signal } = this.#rig;
    const { home, canvas } = layer;
    if (signal.aborted) return;
    arranger.as("stage", () => {
      this.#callRoll();
      // While the stage is not displayed, nor are they, and that is no reason to lose their bodies.
      // Print styles, too, may hide them.
      if (!view.hasArea || !canvas.getClientRects().length || this.#isPrinting) return;
      const pieces = [...this.#pieces.values()];
      this.#uncover(pieces);
      for (const piece of measure(pieces, view, home, askew)) this.#fit(piece);
      if (isDistorted(home)) this.#watch.awaitReshaping();
      this.#fence.measure(pieces.reduce((most, { radius }) => Math.max(most, radius), 0));
    });
    this.#watch.changes.takeRecords();
    this.#show();
  }

  /**
   * This writes to inline elements. An observer of the site's, or another stage, may answer that
   * with a change of its own, and so on for ever.
   * @param {Piece[]} pieces
   */
  #uncover(pieces) {
    this.#endEchoes();
    if (this.#echoes++ >= MOST_ECHOES) return;
    const blocks = pieces.filter(({ isBorrowed }) => isBorrowed);
    for (const piece of blocks) piece.suspendDiscreteTransitions();
    for (const piece of blocks) piece.uncoverDisplay();
  }

  /** Takes on the elements that have come, and lets go of those that have gone. */
  #callRoll() {
    const { home } = this.#rig.layer;
    for (const element of this.#named) if (!element.isConnected) this.#named.delete(element);
    const matches = this.#selector ? matchesIn(home, this.#selector) : [];
    const present = new Set([...matches, ...this.#named]);
    for (const piece of this.#pieces.values())
      if (!present.has(piece.element)) this.#dismiss(piece);
    for (const element of present) if (!this.#pieces.has(element)) this.#keep(new Piece(element));
  }

  /** @param {Piece} piece It has just been measured. */
  #fit(piece) {
    const { body, home, radius, start } = piece;
    if (body?.removed) return;
    if (!radius) {
      // One that the site has added may have yet to load.
      if (piece.hasHadBox) this.#disembody(piece);
    } else if (body) {
      const isUnmoved = start && (!this.#hasRun || (body.x === start.x && body.y === start.y));
      this.#resize(piece, body);
      if (!isUnmoved) return;
      body.moveTo(home.x, home.y);
      piece.start = { x: body.x, y: body.y };
    } else if (this.#chute && !this.#rig.motion.reduced) {
      this.#chute.add(piece);
    } else {
      this.#embody(piece);
    }
  }

  /**
   * @param {Piece} piece
   * @param {import("../world/body.js").Body} body
   */
  #resize({ radius, options }, body) {
    const growth = radius / this.#rig.room.fullRadius(body);
    if (options.radius !== undefined || growth === 1) return;
    Object.assign(body, { radius, mass: body.mass * growth ** 2 });
  }

  /**
   * The stage has replaced its bodies, or gone back to a snapshot's. The page is as it was, so
   * elements that have come since need new bodies, and those that have gone need none.
   * @param {boolean} [isRestore]
   */
  #recast(isRestore) {
    const { world, arranger } = this.#rig;
    for (const piece of this.#pieces.values()) {
      if (piece.body?.removed && !(isRestore && piece.isSentBack)) piece.body = undefined;
    }
    for (const body of world.bodies.filter(({ element }) => element)) {
      const piece = this.#pieces.get(body.element);
      if (piece) {
        piece.body = body;
        this.#chute?.delete(piece);
      } else {
        arranger.as("stage", () => body.remove());
      }
    }
    this.#follow(true);
  }

  /** Reads no layout. Returns how many bodies it has shown. */
  #show() {
    const { world, loop, motion, isHidden } = this.#rig;
    const { array, stride } = world;
    const isPlain = isHidden() || this.#isPrinting;
    const isRunning = motion.allowed && !loop.paused && !isPlain;
    this.#hasRun ||= isRunning && loop.isRunning;
    const chute = this.#chute;
    let shown = 0;
    for (const piece of this.#pieces.values()) {
      const { body, start } = piece;
      piece.isSentBack = Boolean(body?.removed);
      // What is not going to fall must not be left unseen.
      if (chute) piece.veil(isRunning && chute.waiting.has(piece));
      if (isPlain || !body || piece.isSentBack) {
        const spot = !isPlain && chute?.falling.get(piece);
        if (spot) piece.showAt(spot.x, spot.y, 0);
        else piece.showAtHome();
        continue;
      }
      const row = body.id * stride;
      const x = array[row + COLUMN.X];
      const y = array[row + COLUMN.Y];
      const angle = this.#upright ? 0 : array[row + COLUMN.ANGLE];
      const isAtStart = start && !angle && x === Math.fround(start.x) && y === Math.fround(start.y);
      if (isAtStart) piece.showAtHome();
      else piece.showAt(x, y, angle);
      // The row of a "none" (see dress.js), which is faster to read than its character.
      if (array[row + COLUMN.USER0] < 0 && array[row + COLUMN.USER1] === 0) shown++;
    }
    this.#fence.update(Boolean(chute?.falling.size), isPlain);
    return shown;
  }

  #end() {
    for (const piece of this.#pieces.values()) piece.end();
  }
}
