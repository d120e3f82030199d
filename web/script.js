// The script bunce.js: all of `bunce` as a global, and <bunce-stage>.
// The physics comes first and the page last, since gzip does best when like lies near like.
import "./world.js";
import { COLUMN, createWorld, defineCharacter, FLAG, mount } from "./index.js";
import "./element.js";

Object.assign(globalThis, { Bunce: { COLUMN, FLAG, createWorld, defineCharacter, mount } });
