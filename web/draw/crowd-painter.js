import { blank } from "../characters/canvas.js";
import { bodyDrawer, CROWD } from "./bodies.js";
import { Dots } from "./dots.js";
import { Pace } from "./pace.js";
import { inWorld, Painter } from "./painter.js";

/** @import { Layer } from "../stage/layer/layer.js" */
/** @import { Emitter } from "../world/emitter.js" */
/** @import { World } from "../world/world.js" */
/** @import { Projection } from "./canvas2d.js" */

/**
 * The full edition's painter, which has two savings for a crowd. It shows WebGL's canvas where a
 * copy would look no different, and draws dots where characters are too slow.
 */
export class CrowdPainter {
  #painter;
  #drawCharacters;
  #context;
  #events;
  #repaint;
  /** None if the site has chosen a renderer. */
  #pace;
  /** @type {Dots | undefined} */
  #dots;
  /** Whether the site has the stage's canvas, and so may read its pixels or give it styles. */
  #isCanvasShared;
  /** Whether WebGL's picture is needed on the stage's canvas in this frame. */
  #mustCopy = true;
  /** @type {WebGL2RenderingContext | undefined} Once it has drawn. */
  #gl;

  /**
   * @param {Layer} layer
   * @param {Emitter} events
   * @param {string} choice The `renderer` option.
   * @param {() => void} repaint Draws the stage at once.
   * @param {AbortSignal} signal
   */
  constructor(layer, events, choice, repaint, signal) {
    this.#painter = new Painter(layer.context, events, this.#drawBodies, signal);
    this.#drawCharacters = bodyDrawer(layer.context, choice, signal, this.#showItself);
    this.#context = layer.context;
    this.#events = events;
    this.#repaint = repaint;
    this.#pace = choice === "auto" ? new Pace() : undefined;
    this.#isCanvasShared = !layer.nodes;
    layer.onShared = () => {
      this.#isCanvasShared = true;
      this.#replacePicture();
    };
  }

  get renderer() {
    return this.#painter.renderer;
  }

  /** @type {Painter["paint"]} */
  paint(world, projection, focused, speech, scenery) {
    const hasHook = this.#events.has("underlay") || this.#events.has("overlay");
    this.#mustCopy = this.#isCanvasShared || hasHook || Boolean(scenery?.obstacles.length);
    if (this.#mustCopy) this.#picture?.remove();
    const { width, height } = this.#context.canvas;
    // This trial is never seen, since the frame begins by wiping the canvas.
    if (this.#pace?.isTooSlow && this.#pace.isInDoubt(world.count, width * height)) {
      if (world.count > CROWD) this.#drawTimed(this.#pace, world, projection);
      else this.#pace.forget();
    }
    this.#painter.paint(world, projection, focused, speech, scenery);
    if (this.renderer !== "webgl") this.#picture?.remove();
  }

  clear() {
    this.#painter.clear();
    this.#picture?.remove();
  }

  /** @type {import("./painter.js").DrawBodies} */
  #drawBodies = (projection, world) => {
    const pace = this.#pace;
    if (pace?.isTooSlow) {
      this.#dots ??= new Dots();
      inWorld(this.#context, projection, this.#dots.draw, world);
      return "dots";
    }
    if (pace && world.count > CROWD) return this.#drawTimed(pace, world, projection);
    return this.#drawCharacters(projection, world);
  };

  /** @type {import("./webgl.js").ShowItself} */
  #showItself = (gl) => {
    const picture = this.#picture ?? this.#adopt(gl);
    if (this.#mustCopy) return false;
    // The stage's canvas stays in front, with the focus, its ring and the speech bubble.
    if (!picture.parentNode) this.#context.canvas.before(picture);
    return true;
  };

  get #picture() {
    return /** @type {HTMLCanvasElement | undefined} */ (this.#gl?.canvas);
  }

  /** @param {WebGL2RenderingContext} gl */
  #adopt(gl) {
    this.#gl = gl;
    const picture = /** @type {HTMLCanvasElement} */ (gl.canvas);
    picture.setAttribute("aria-hidden", "true");
    picture.addEventListener("webglcontextlost", () => this.#replacePicture());
    // Canvas 2D has stood in, and its pace says nothing of WebGL's.
    picture.addEventListener("webglcontextrestored", () => this.#pace?.forget());
    return picture;
  }

  /** WebGL's canvas may no longer be shown, and a stage at rest has no next frame. */
  #replacePicture() {
    if (this.#picture?.parentNode) this.#repaint();
  }

  /**
   * @param {Pace} pace
   * @param {World} world
   * @param {Projection} projection
   */
  #drawTimed(pace, world, projection) {
    const { canvas } = this.#context;
    const pixels = canvas.width * canvas.height;
    const start = performance.now();
    const renderer = this.#drawCharacters(projection, world);
    // A browser puts the work off until a pixel is needed. Asking for one stalls a GPU, so it is rare.
    if (pace.isInDoubt(world.count, pixels)) {
      const gl = renderer === "webgl" ? this.#gl : undefined;
      if (gl) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      else blank(1).drawImage(canvas, 0, 0);
    }
    pace.note(performance.now() - start, world.count, pixels);
    return renderer;
  }
}
