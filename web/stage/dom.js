// Every part of a stage lives as long as one AbortSignal, so `destroy` has nothing to forget.

/** @typedef {HTMLElementTagNameMap & Pick<SVGElementTagNameMap, "svg" | "path" | "circle">} Elements */

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {AbortSignal} signal
 * @param {() => void} undo
 */
export function onEnd(signal, undo) {
  signal.addEventListener("abort", undo);
}

/**
 * @param {EventTarget} target
 * @param {string} types Separated by spaces.
 * @param {(event: any) => void} listener
 * @param {AbortSignal} signal
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, types, listener, signal, options) {
  for (const type of types.split(" "))
    target.addEventListener(type, listener, { ...options, signal });
}

/** @type {typeof listen} Hears an event on its way down, before the page can stop it. */
export function overhear(target, types, listener, signal) {
  listen(target, types, listener, signal, { capture: true });
}

/**
 * Returns the observer, which is disconnected at the end.
 * @template {{ disconnect(): void }} Observer
 * @param {Observer} observer
 * @param {AbortSignal} signal
 */
export function untilEnd(observer, signal) {
  onEnd(signal, () => observer.disconnect());
  return observer;
}

/**
 * Returns a function whose calls add up to one call of `action`, in a task of its own.
 * @param {() => void} action
 * @param {AbortSignal} signal
 * @param {number} [delay] In ms.
 */
export function batched(action, signal, delay = 0) {
  let timer = 0;
  const run = () => {
    timer = 0;
    action();
  };
  onEnd(signal, () => clearTimeout(timer));
  return () => {
    if (!signal.aborted) timer ||= window.setTimeout(run, delay);
  };
}

/** A script in <head> may come before the elements that it names. */
export async function parsed() {
  if (document.readyState === "loading") await nextEvent("readystatechange");
}

/** @param {string} type Of an event on the document. */
export const nextEvent = (type) =>
  new Promise((heard) => document.addEventListener(type, heard, { once: true }));

/**
 * The window that shows a node, which may be an iframe's.
 * @param {Node} node
 */
export const windowOf = (node) =>
  (node.ownerDocument ?? /** @type {Document} */ (node)).defaultView ?? window;

/**
 * Unlike `instanceof`, this also knows an element of another frame.
 * @param {any} value
 * @returns {value is HTMLElement}
 */
export const isHtmlElement = (value) =>
  value?.nodeType === Node.ELEMENT_NODE && value.namespaceURI === HTML;

/**
 * An element and all that it is laid out in, through slots and shadow roots, innermost first.
 * @param {Element} element
 */
export function lineageOf(element) {
  const lineage = [];
  for (let node = element; node; ) {
    lineage.push(node);
    const root = /** @type {ShadowRoot | null} */ (node.parentNode);
    node = /** @type {Element} */ (node.assignedSlot ?? node.parentElement ?? root?.host);
  }
  return lineage;
}

/**
 * Appends a new element. An <svg> and all inside it are SVG.
 * @template {keyof Elements} Tag
 * @param {Element | ShadowRoot} parent
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 */
export function addElement(parent, tag, attributes = {}) {
  const isSvg = tag === "svg" || /** @type {Element} */ (parent).namespaceURI === SVG;
  const element = parent.ownerDocument.createElementNS(isSvg ? SVG : HTML, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return /** @type {Elements[Tag]} */ (parent.appendChild(element));
}

/**
 * Unlike a <style> element, this passes a strict Content Security Policy.
 * @param {Document | ShadowRoot} root
 * @param {string} css
 */
export function addStyles(root, css) {
  const sheet = new (windowOf(root).CSSStyleSheet)();
  sheet.replaceSync(css);
  root.adoptedStyleSheets.push(sheet);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value `null` removes it.
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) === value) return;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}
