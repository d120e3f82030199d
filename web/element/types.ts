// What JSDoc cannot declare: the tag, for the DOM's own types and for React's JSX.
import type { BunceStageElement } from "../element.js";
import type { MountOptions } from "../stage/options.js";
import type { Stage } from "../stage/stage.js";

/** On an element, `width` and `height` would be taken for its own size, which is for CSS to give. */
type OnlyForMount = "target" | "signal" | "wasm" | "hidden" | "width" | "height";

type Options = Omit<MountOptions, OnlyForMount> & {
  overlay?: boolean;
  elements?: string;
  drop?: boolean;
  upright?: boolean;
};

/** Those that have no default read as `undefined` while their attribute is absent. */
type Unset =
  | "seed"
  | "obstacles"
  | "elements"
  | "persist"
  | "capacity"
  | "zIndex"
  | "stepBudget"
  | "reducedMotion";

/** The properties of <bunce-stage>: one for each attribute. */
export type StageProperties = Required<Omit<Options, Unset>> & Pick<Options, Unset>;

/** In markup, each may also be the text of its attribute. */
export type StageAttributes = { [Name in keyof Options]?: Options[Name] | string } & {
  "z-index"?: number | string;
  "draw-obstacles"?: boolean | string;
  "fixed-step"?: number | string;
  "stop-speed"?: number | string;
  "step-budget"?: number | string;
  "reduced-motion"?: boolean | string;
};

type ReadyEvent = CustomEvent<Stage>;

/** An element whose listeners for `ready` know its event. */
export interface ReadyTarget extends HTMLElement {
  addEventListener: Listening & HTMLElement["addEventListener"];
  removeEventListener: Listening & HTMLElement["removeEventListener"];
}

type Listening = (
  type: "ready",
  listener: (event: ReadyEvent) => void,
  options?: boolean | AddEventListenerOptions,
) => void;

declare global {
  interface HTMLElementTagNameMap {
    "bunce-stage": BunceStageElement;
  }
}

type StageRef =
  { current: BunceStageElement | null } | ((element: BunceStageElement | null) => void);

// A project need not have React's types, so this names none. The usual attributes are a section's.
// biome-ignore lint/suspicious/noTsIgnore: it is an error only in a project with untyped React.
/** @ts-ignore */
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "bunce-stage": StageAttributes &
        Omit<this["section" & keyof this], "ref"> & {
          ref?: StageRef | null;
          onready?: (event: ReadyEvent) => void;
        };
    }
  }
}
