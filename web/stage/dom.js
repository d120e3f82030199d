// Every part of a stage lives as long as one AbortSignal, so `destroy` has nothing to forget.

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
 * @param {AddEventListenerOptions & { signal: AbortSignal }} options
 */
export function listen(target, types, listener, options) {
  for (const type of types.split(" ")) target.addEventListener(type, listener, options);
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

/**
 * The window that shows an element, which may be an iframe's.
 * @param {Element} element
 */
export const windowOf = (element) => element.ownerDocument.defaultView ?? window;

/**
 * Unlike `instanceof`, this also knows an element of another frame.
 * @param {any} value
 * @returns {value is HTMLElement}
 */
export const isHtmlElement = (value) =>
  value?.nodeType === Node.ELEMENT_NODE && value.namespaceURI === "http://www.w3.org/1999/xhtml";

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
 * Unlike a <style> element, this passes a strict Content Security Policy.
 * @param {ShadowRoot} root
 * @param {string} css
 */
export function addStyles(root, css) {
  const sheet = new (windowOf(root.host).CSSStyleSheet)();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value `null` removes it.
 */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
