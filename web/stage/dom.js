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
 * Unlike a <style> element, this passes a strict Content Security Policy.
 * @param {ShadowRoot} root
 * @param {string} css
 */
export function setStyles(root, css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
}

/**
 * Sets inline styles on an element of the site's, and returns a function that puts them back.
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, string>} styles
 */
export function borrowStyles(element, styles) {
  const { style } = element;
  const hadAttribute = element.hasAttribute("style");
  const before = Object.entries(styles).map(([name, value]) => {
    const own = [name, style.getPropertyValue(name), style.getPropertyPriority(name)];
    style.setProperty(name, value, "important");
    return own;
  });
  return () => {
    for (const [name, value, priority] of before) style.setProperty(name, value, priority);
    if (!hadAttribute && !element.getAttribute("style")) element.removeAttribute("style");
  };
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
