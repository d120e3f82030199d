import assert from "node:assert/strict";

/** The texts, of those that `locator` finds, that wrap, leave the window or come near another. */
export const crowded = (locator) =>
  locator.evaluateAll((nodes) => {
    const texts = nodes.flatMap((node) => {
      const range = new Range();
      range.selectNodeContents(node.lastChild ?? node);
      const hidden = !node.textContent || node.clientWidth === 0;
      const [box, lines] = [range.getBoundingClientRect(), range.getClientRects().length];
      return hidden ? [] : [{ text: node.textContent, box, lines }];
    });
    const near = (a, b) =>
      Math.abs(a.top - b.top) < 8 && a.left < b.right + 6 && b.left < a.right + 6;
    return texts
      .filter(
        (a) =>
          a.lines > 1 ||
          a.box.right > innerWidth ||
          texts.some((b) => a !== b && near(a.box, b.box)),
      )
      .map(({ text }) => text);
  });

export async function expectUsefulBoard(page) {
  const board = await page.locator("#board").first().boundingBox();
  assert.ok(board.width >= 240 && board.height >= 150, `${page.url()}: ${JSON.stringify(board)}`);
}
