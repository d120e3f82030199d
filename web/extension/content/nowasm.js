// Injected beside the content script, for mount.js, on a page that blocks WebAssembly.
import { nowasm } from "bunce/nowasm";

Object.assign(globalThis, { nowasm });
