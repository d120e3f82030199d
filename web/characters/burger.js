// The burger is drawn on a grid where its collision circle has radius 100. Every layer reaches
// that circle, and sags in the middle as if seen from a little above, so it is round yet a stack.

const INK = "#4a2210";

/**
 * Back to front: a fill, an SVG path, and optionally a shade with the path of the lit part on it.
 * @type {[fill: string, outline: string, shade?: string, lit?: string][]}
 */
const LAYERS = [
  // Heel
  ["#f9b750", "M-78 40C-82 74-46 96 0 96S82 74 78 40Z", "#e08a30", "M-86 46Q-60 86-6 86T78 40Z"],
  // Patty
  [
    "#9c5430",
    "M-84 14Q-97 20-92 34T-76 49Q-68 60-56 58-44 67-29 65-15 71 0 68 15 71 29 65 44 67 56 58 68 60 76 49 87 47 92 34T84 14Z",
    "#773a20",
    "M-99 26Q0 86 99 22V0H-99Z",
  ],
  // Cheese
  [
    "#ffd42e",
    "M-94 10Q-86 26-72 40-68 43-64 40-50 33-26 37T18 57Q23 60 28 56 46 36 76 30 90 26 94 10Z",
  ],
  // Tomato
  ["#f4492f", "M-88-4C-100 0-100 15-86 19Q0 44 86 19C100 15 100 0 88-4Z"],
  // Lettuce
  [
    "#80d040",
    "M-90-22Q-100-12-98-3T-80 5Q-74 19-56 12-44 26-28 17-14 29 0 19 14 29 28 17 44 26 56 12 74 19 80 5 96 6 98-3T90-22Z",
  ],
  // Crown
  [
    "#f9b750",
    "M-94-28A98 98 0 0 1 94-28Q97-12 80-7C40 8-40 8-80-7Q-97-12-94-28Z",
    "#e8933a",
    "M-99-30Q-70-2-10-3C50-4 84-14 83-34Q76-80 20-100H-99Z",
  ],
];

/**
 * Paints a burger that fills the circle of radius 1 about the origin.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} ctx
 */
export function drawBurger(ctx) {
  /** @type {(color: string, width: number, path: string) => void} */
  const line = (color, width, path) => {
    ctx.strokeStyle = color;
    ctx.lineWidth = width;
    ctx.stroke(new Path2D(path));
  };

  ctx.save();
  ctx.scale(0.01, 0.01);
  ctx.lineCap = ctx.lineJoin = "round";
  for (const [fill, outline, shade, lit] of LAYERS) {
    const shape = new Path2D(outline);
    ctx.save();
    ctx.clip(shape);
    ctx.fillStyle = shade ?? fill;
    ctx.fill(shape);
    ctx.fillStyle = fill;
    if (lit) ctx.fill(new Path2D(lit));
    ctx.restore();
    line(INK, 4, outline);
  }
  line("#ffdc94", 8, "M-75-46Q-67-62-52-73"); // gloss
  line("#fff6dc", 6, "M-32-79l5-3M-3-86h6M27-81l5 3M-17-67l5-2M12-69l5 2M47-67l4 4"); // sesame
  line("#f68a58", 13, "M-56-24h6M50-24h6"); // cheeks
  line(INK, 16, "M-32-41v3M32-41v3"); // eyes
  line("#fff", 6, "M-34-43h.1M30-43h.1");
  line(INK, 5, "M-12-29C-7-18 7-18 12-29"); // smile
  ctx.restore();
}
