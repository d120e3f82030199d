/** @import { Painter } from "../draw/painter.js" */
/** @import { Rig } from "../stage/rig.js" */

/**
 * A painter that shows the elements, and passes the rest of a frame on to the stage's own. That one
 * is spared while the canvas would be blank, since even clearing it costs a repaint.
 * @param {Rig} rig
 * @param {() => number} showElements Returns how many bodies it has shown.
 * @returns {Rig["painter"]}
 */
export function paintingElements({ painter, events }, showElements) {
  let isBlank = false;
  return {
    get renderer() {
      return painter.renderer;
    },
    /** @type {Painter["paint"]} */
    paint(world, projection, focused, speech, scenery) {
      const hasCharacters = showElements() < world.count;
      const hasHook = events.has("underlay") || events.has("overlay");
      const wasBlank = isBlank;
      isBlank = !(hasCharacters || hasHook || focused || speech || scenery);
      if (!isBlank) painter.paint(world, projection, focused, speech, scenery);
      else if (!wasBlank) painter.clear();
    },
    clear() {
      showElements();
      painter.clear();
    },
  };
}
