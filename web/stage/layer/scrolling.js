import { batched, listen, untilEnd } from "../dom.js";

/**
 * Keeps a layer over the visible part of a target that scrolls. The frame sticks to the corner of a
 * track that spans the content, so that the compositor holds it still, as a script could not.
 * @param {import("./layer.js").Nodes} nodes
 * @param {HTMLElement} target
 * @param {AbortSignal} signal
 */
export function followScrolling({ track, frame }, target, signal) {
  const { style } = frame;
  const observer = untilEnd(new MutationObserver(batched(fit, signal)), signal);
  listen(target, "scroll", fit, signal);
  fit();

  function fit() {
    // The track would count as content, and keep what has shrunk from scrolling back.
    track.style.cssText = "";
    style.position = style.inset = style.width = style.height = "";
    const { scrollLeft, scrollTop } = target;
    observer.disconnect();
    if (!scrollLeft && !scrollTop) return;
    for (const tree of [target, target.shadowRoot]) {
      if (tree) observer.observe(tree, { subtree: true, childList: true, attributes: true });
    }

    const spareX = target.scrollWidth - target.clientWidth;
    const spareY = target.scrollHeight - target.clientHeight;
    const { paddingLeft, paddingTop } = getComputedStyle(target);
    Object.assign(track.style, {
      display: "block",
      overflow: "visible",
      direction: "ltr",
      // Right-to-left and reversed content scrolls by negative amounts.
      left: `${scrollLeft < 0 ? -spareX : 0}px`,
      top: `${scrollTop < 0 ? -spareY : 0}px`,
      width: `calc(100% + ${spareX}px)`,
      height: `calc(100% + ${spareY}px)`,
      zIndex: style.zIndex,
    });
    Object.assign(style, {
      position: "sticky",
      inset: `-${paddingTop} auto auto -${paddingLeft}`,
      width: `calc(100% - ${spareX}px)`,
      height: `calc(100% - ${spareY}px)`,
    });
  }
}
