// Names that the scripts spell as their numbers, since a minifier cannot know that they are fixed.
import { COLUMN, FLAG } from "../world/layout.js";

/** For esbuild's `define`, which takes only globals. */
export const CONSTANTS = {
  "Float32Array.BYTES_PER_ELEMENT": "4",
  "Float64Array.BYTES_PER_ELEMENT": "8",
  "Node.ELEMENT_NODE": "1",
  "Node.TEXT_NODE": "3",
  "Number.MAX_SAFE_INTEGER": `${Number.MAX_SAFE_INTEGER}`,
  "Number.MIN_VALUE": `${Number.MIN_VALUE}`,
  "Number.NaN": "NaN",
  "Number.parseFloat": "parseFloat",
};

/** Those that web/draw uses. Any other stays a name. */
export const WEBGL = {
  BLEND: 0x0be2,
  COLOR_BUFFER_BIT: 0x4000,
  FRAGMENT_SHADER: 0x8b30,
  LINEAR_MIPMAP_NEAREST: 0x2701,
  LINK_STATUS: 0x8b82,
  NEAREST: 0x2600,
  ONE: 1,
  ONE_MINUS_SRC_ALPHA: 0x0303,
  RGBA: 0x1908,
  RGBA8: 0x8058,
  RGBA32F: 0x8814,
  TEXTURE0: 0x84c0,
  TEXTURE1: 0x84c1,
  TEXTURE_2D: 0x0de1,
  TEXTURE_2D_ARRAY: 0x8c1a,
  TEXTURE_BINDING_2D_ARRAY: 0x8c1d,
  TEXTURE_MAG_FILTER: 0x2800,
  TEXTURE_MIN_FILTER: 0x2801,
  TRIANGLES: 4,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL: 0x9241,
  UNSIGNED_BYTE: 0x1401,
  VERTEX_SHADER: 0x8b31,
};

/** @type {Record<string, Record<string, number>>} By the name that each has in the source. */
const TABLES = { COLUMN, FLAG, gl: WEBGL };

/** @param {string} code Not yet minified. */
export const inlineTables = (code) =>
  code.replace(
    /(?<![\w.#])(COLUMN|FLAG|gl)\.([A-Z]\w*)/g,
    (whole, table, name) => `${TABLES[table][name] ?? whole}`,
  );
