// One of the extension's own pages, worked by what its controls are called.
import assert from "node:assert/strict";
import { until } from "./until.js";

/** Runs in the page: the visible control that has this name, in a shadow tree or not. */
function control(name) {
  const roots = [document, ...Array.from(document.body.children, (each) => each.shadowRoot ?? [])];
  const all = roots.flat().flatMap((root) => [...root.querySelectorAll("button, label, summary")]);
  const found = all.findLast(
    (each) =>
      each.checkVisibility() && (each.ariaLabel ?? each.textContent).trim().startsWith(name),
  );
  if (!found || (found.control ?? found).disabled) throw new Error(`There is no "${name}" to use`);
  return found;
}

export class Panel {
  #page;

  constructor(page) {
    this.#page = page;
  }

  evaluate(script, ...values) {
    return this.#page.evaluate(`(${script})(...${JSON.stringify(values)})`);
  }

  /** Waits for a control, and calls `script(control, value)` in the page. */
  withControl(name, script, value) {
    const [named, given] = [name, value].map((each) => JSON.stringify(each));
    return until(() => this.#page.evaluate(`(${script})((${control})(${named}), ${given})`));
  }

  async click(name) {
    // A popup slides in, and a dialog grows.
    const centre = async (element) => {
      element.scrollIntoView({ block: "nearest" });
      const place = () => JSON.stringify([element.getBoundingClientRect(), screenX, outerHeight]);
      const before = place();
      await new Promise((resolve) => setTimeout(resolve, 200));
      if (place() !== before) throw new Error("It is still moving");
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await this.#page.click(await this.withControl(name, centre));
  }

  fill(name, value) {
    const enter = ({ control }, text) => {
      control.value = text;
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    };
    return this.withControl(name, enter, value);
  }

  isChecked(name) {
    return this.withControl(name, ({ control }) => control.checked);
  }

  /** Waits until the page, or a dialog on it, shows this text. */
  says(pattern) {
    const read = () => {
      const dialogs = Array.from(document.body.children, (each) =>
        each.shadowRoot?.querySelector("dialog[open]"),
      );
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
      return [document.body, ...dialogs].map((each) => each?.innerText ?? "").join("\n");
    };
    return until(async () => assert.match(await this.evaluate(read), pattern));
  }
}
