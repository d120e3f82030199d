// Styles that are laid over an element's own, as animations that stand still. Unlike inline styles
// they change no attribute, so no observer hears of them, no framework wipes them and no
// `transition` slows them. They can also add to the element's own values.

/** In ms. A dial's range is spread over this, which is far finer than any screen. */
const SPAN = 2e6;

/**
 * It has no effect until it is given a time, or after `withdraw`.
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {CompositeOperation} [composite]
 */
function stillAnimation(element, keyframes, composite) {
  const effect = new KeyframeEffect(element, keyframes, {
    duration: SPAN,
    fill: "both",
    composite,
  });
  const animation = new Animation(effect, element.ownerDocument.timeline);
  // So that it stays put even if the page plays, finishes or cancels all of its animations.
  return Object.assign(animation, { playbackRate: 0, finish() {}, cancel() {} });
}

/** @param {Animation} animation */
const withdraw = (animation) => Animation.prototype.cancel.call(animation);

/** A number that is added to a style. Setting it seeks in an animation, so no string is parsed. */
export class Dial {
  #animation;
  #range;
  /** NaN while it is off. */
  #value = Number.NaN;

  /**
   * @param {Element} element
   * @param {string} property
   * @param {number} range It goes this far either side of 0.
   * @param {(value: number) => string} write
   */
  constructor(element, property, range, write) {
    this.#animation = stillAnimation(element, { [property]: [-range, range].map(write) }, "add");
    this.#range = range;
  }

  /**
   * @param {number} value
   * @param {number} grain A change of no more than this is left out.
   */
  set(value, grain) {
    if (Math.abs(value - (this.#value || 0)) <= grain || !Number.isFinite(value)) return;
    this.#value = value;
    this.#animation.currentTime = (SPAN / 2) * (1 + value / this.#range);
  }

  off() {
    if (!Number.isNaN(this.#value)) withdraw(this.#animation);
    this.#value = Number.NaN;
  }
}

/**
 * Returns a function that turns some styles on or off.
 * @param {Element} element
 * @param {Record<string, string>} styles
 */
export function styleSwitch(element, styles) {
  const keyframes = Object.entries(styles).map(([name, value]) => [name, [value, value]]);
  /** @type {Animation | undefined} */
  let animation;
  return (/** @type {boolean} */ on) => {
    if (on === Boolean(animation)) return;
    if (animation) withdraw(animation);
    animation = on ? stillAnimation(element, Object.fromEntries(keyframes)) : undefined;
    if (animation) animation.currentTime = 0;
  };
}
