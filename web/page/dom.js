/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} Also for other controls that can be disabled. */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} outline A path on a 16 by 16 grid. */
export function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * Leaves equal text alone, so that a read-out written on every frame seldom costs a layout.
 * @type {(node: Node, text: string) => void}
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Like `replaceChildren`, but those that stay are never taken out, and so keep the focus.
 * @type {(parent: Element, children: Element[]) => void}
 */
export function setChildren(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  for (const [index, child] of children.entries()) {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Shows a value on the slider with that id, and in words in the element `ID-value`.
 * @type {(id: string, value: number, text: string) => void}
 */
export function showSlider(id, value, text) {
  const input = inputById(id);
  if (input.ariaValueText === text && input.valueAsNumber === value) return;
  const [min, max] = [Number(input.min), Number(input.max)];
  input.valueAsNumber = value;
  input.ariaValueText = text;
  input.style.setProperty("--share", `${(value - min) / (max - min)}`);
  setText(byId(`${id}-value`), text);
}
