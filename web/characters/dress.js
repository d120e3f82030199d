// A plain disc has no sprite and no pose, so its user columns hold its paint instead:
//   user0   ~0xRRGGBB, which is negative as no sprite is, and which a float holds exactly
//   user1   its opacity, from 0 to 1
import { IS_FULL } from "../world/edition.js";
import { COLUMN } from "../world/layout.js";
import { paintOf } from "./colors.js";
import { SIT } from "./pose.js";
import { spriteOf } from "./registry.js";

/**
 * Writes a body's character and colour into its row, where the renderers read them.
 * @param {import("../world/body.js").Body} body
 * @param {{ array: Float32Array, stride: number }} rows
 */
export function dress({ id, character, color }, { array, stride }) {
  const row = id * stride;
  const sprite = spriteOf(character, true);
  if (IS_FULL && sprite < 0) {
    const { rgb, opacity } = paintOf(color);
    array[row + COLUMN.USER0] = ~rgb;
    array[row + COLUMN.USER1] = character === "none" ? 0 : opacity;
  } else {
    if (sprite < 0 || array[row + COLUMN.USER0] < 0) array[row + COLUMN.USER1] = SIT;
    array[row + COLUMN.USER0] = sprite;
  }
}
