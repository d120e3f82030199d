// Runs in the page: draws the pictures that the tests cut out, and measures the results.
import { cutOut } from "../../web/dist/esm/sprites.js";

export * from "../../web/dist/esm/sprites.js";

export const COLOURS = ["#e04030", "#f0a020", "#40a040", "#3070e0", "#804020"];

export function canvas(width, height, background, draw) {
  const element = Object.assign(document.createElement("canvas"), { width, height });
  const context = element.getContext("2d", { willReadFrequently: true });
  context.fillStyle = background ?? "transparent";
  context.fillRect(0, 0, width, height);
  draw?.(context);
  return element;
}

export function oval(context, colour, x, y, radiusX, radiusY = radiusX) {
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  context.fill();
}

export function box(context, colour, ...place) {
  context.fillStyle = colour;
  context.fillRect(...place);
}

/** A creature 2 radii wide, with white eyes, standing at x, y. Pose 0 sits, and so is shorter. */
export function creature(context, x, y, radius, pose = 1) {
  context.save();
  context.setTransform(radius / 100, 0, 0, radius / 100, x, y - radius * (pose ? 1.3 : 1));
  const stride = 25 + 8 * pose;
  if (pose) for (const side of [-1, 1]) oval(context, "#222", side * stride, 100, 16, 30);
  oval(context, "#222", 0, 0, 100);
  oval(context, COLOURS[pose], 0, 0, 93);
  for (const side of [-1, 1]) {
    oval(context, "#fff", side * 36, -42, 22);
    oval(context, "#222", side * 36 + 5, -42, 8);
  }
  context.restore();
}

export const portrait = (background, width = 300, height = 300) =>
  canvas(width, height, background, (c) => creature(c, width / 2, height / 2 + 110, 100));

/** A portrait on white, with lines along its sides: some of "top left bottom right". */
export const screenshot = (sides, colour, thickness = 1) =>
  canvas(600, 600, "#fff", (context) => {
    creature(context, 300, 480, 150);
    for (const side of sides.split(" ")) {
      const at = /top|left/.test(side) ? 0 : 600 - thickness;
      const place = /top|bottom/.test(side) ? [0, at, 600, thickness] : [at, 0, thickness, 600];
      box(context, colour, ...place);
    }
  });

/** A portrait over a stock library's bar, whose top is at 555. */
export const stockPicture = ({ width = 600, text = "picture 123456", feet = 480 } = {}) =>
  canvas(width, 600, "#fff", (context) => {
    creature(context, width / 2, feet, 150);
    box(context, "#111", 0, 555, width, 45);
    Object.assign(context, { font: "bold 24px sans-serif", fillStyle: "#fff" });
    context.fillText(text, 20, 586);
  });

/** A name badge: an outline all round, and a deep band along the top. */
export const nameBadge = () =>
  canvas(600, 600, "#222", (context) => {
    box(context, "#fff", 2, 30, 596, 568);
    creature(context, 300, 480, 150);
  });

/** A creature in the air, over grass whose top is uneven. */
export const meadow = () =>
  canvas(600, 600, "#9cf", (context) => {
    creature(context, 300, 480, 150);
    box(context, "#3a3", 0, 570, 600, 30);
    for (let x = 0; x < 600; x += 20) box(context, "#3a3", x, 555, 14, 15);
  });

/** Five creatures, with their feet at `xs` and `ys`. */
export function sheet({ size = [700, 160], background, radius = 50, xs, ys, extra } = {}) {
  return canvas(...size, background, (context) => {
    for (let pose = 0; pose < 5; pose++) {
      creature(context, xs?.[pose] ?? 70 + 140 * pose, ys?.[pose] ?? 140, radius, pose);
    }
    extra?.(context);
  });
}

/** A game's sheet. The creature in cell n has colour 1 + n % 4. */
export const grid = (columns, rows, background = null, gap = 20) =>
  canvas(columns * (100 + gap), rows * (115 + gap), background, (context) => {
    for (let cell = 0; cell < columns * rows; cell++) {
      const x = ((cell % columns) + 0.5) * (100 + gap);
      const y = (Math.floor(cell / columns) + 1) * (115 + gap) - gap / 2;
      creature(context, x, y, 50, 1 + (cell % 4));
    }
  });

export const words = (text, font = "bold 100px sans-serif") =>
  canvas(700, 160, "#fff", (context) => {
    Object.assign(context, { font, fillStyle: COLOURS[0] });
    context.fillText(text, 20, 115);
  });

/** Dots or squares, as in a logo. */
export const pattern = (columns, rows, shape, colours = ["#36c"]) =>
  canvas(110 * columns + 20, 110 * rows + 20, null, (context) => {
    for (let i = 0; i < columns * rows; i++) {
      const [x, y] = [65 + 110 * (i % columns), 65 + 110 * Math.floor(i / columns)];
      if (shape === "dots") oval(context, colours[i % colours.length], x, y, 45);
      else box(context, colours[i % colours.length], x - 50, y - 50, 100, 100);
    }
  });

/** Drawn with a pen. A stride of 0 sits. */
export const stickFigures = (strides) =>
  canvas(140 * strides.length, 160, null, (context) => {
    context.lineWidth = 7;
    for (const [i, stride] of strides.entries()) {
      const head = "m-15 0a15 15 0 1 1 30 0a15 15 0 1 1 -30 0m15 15";
      const pair = `m${-stride} 45l${stride} -45l${stride} 45m${-stride} -45`;
      const body = stride ? `v8${pair}v45${pair}` : "v50l25 -23l20 28";
      context.stroke(new Path2D(`M${70 + 140 * i} ${stride ? 30 : 70}${head}${body}`));
    }
  });

export const shadowed = (background, blur) =>
  canvas(400, 400, background, (context) => {
    context.filter = `blur(${blur}px)`;
    oval(context, "#0008", 210, 325, 140, 26);
    context.filter = "none";
    creature(context, 200, 320, 110);
  });

export const loopTailed = () =>
  canvas(400, 300, "#f0f", (context) => {
    oval(context, "#222", 300, 150, 47);
    oval(context, "#f0f", 300, 150, 33);
    creature(context, 160, 270, 100);
  });

/** A head, and a white shirt with no outline that runs off the bottom. */
export const bust = (wall) =>
  canvas(300, 350, wall, (context) => {
    oval(context, "#fff", 150, 350, 115, 160);
    oval(context, COLOURS[4], 150, 130, 60, 70);
  });

/** A sunset: shaded all over, with a yellow sun where a face would be. */
export function photo(width, height) {
  return canvas(width, height, null, (context) => {
    const sky = context.createLinearGradient(0, 0, width / 4, height);
    sky.addColorStop(0, "#4060c0");
    sky.addColorStop(1, "#f09060");
    box(context, sky, 0, 0, width, height);
    oval(context, "#304828", width / 3, height, width, height / 4);
    oval(context, "#f0e040", width / 2, height * 0.45, Math.min(width, height) / 5);
  });
}

const INVADER = [
  "..#..#..",
  ".######.",
  "##o##o##",
  "########",
  "########",
  ".######.",
  ".#....#.",
];

/** Pixel art, 8 × 7 in cells of 10 × 10, with `zoom` pixels to each of its own. */
export function invaders(count, zoom, background) {
  const at = (value) => Math.round(value * zoom);
  return canvas(at(10 * count), at(10), background, (context) => {
    for (let pose = 0; pose < count; pose++) {
      for (const [row, line] of INVADER.entries()) {
        for (const [column, mark] of [...line].entries()) {
          const [x, y] = [10 * pose + column + 1, row + 2];
          const place = [at(x), at(y), at(x + 1) - at(x), at(y + 1) - at(y)];
          if (mark !== ".") box(context, mark === "o" ? "#fff" : COLOURS[pose], ...place);
        }
      }
    }
  });
}

export const file = (picture, type = "image/png", quality = 0.9) =>
  new Promise((resolve) => picture.toBlob(resolve, type, quality));

/** A JPEG whose EXIF data says to turn it a quarter clockwise, as a phone held upright saves it. */
export async function sidewaysJpeg(upright) {
  const lying = canvas(upright.height, upright.width, null, (context) => {
    context.setTransform(0, -1, 1, 0, 0, upright.width);
    context.drawImage(upright, 0, 0);
  });
  const jpeg = await file(lying, "image/jpeg");
  const tiff = [77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0];
  const exif = [Uint8Array.of(0xff, 0xe1, 0, 34), "Exif\0\0", Uint8Array.from(tiff)];
  return new Blob([jpeg.slice(0, 2), ...exif, jpeg.slice(2)], { type: "image/jpeg" });
}

export const pixelsOf = (frame) =>
  frame.getContext("2d").getImageData(0, 0, frame.width, frame.height).data;

const rgbOf = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/**
 * Lengths are shares of the frame's side, and areas shares of its circle. `poses` lists the
 * COLOURS that it shows; `paleRim` counts pale pixels beside clear ones, which make a halo.
 */
export function measure(frame) {
  const data = pixelsOf(frame);
  const size = frame.width;
  const share = 4 / (Math.PI * size * size);
  const found = { size, left: 1, top: 1, right: 0, bottom: 0, reach: 0, cover: 0, paleRim: 0 };
  const palette = [...COLOURS, "#ffffff", "#f0e040", "#ff00ff"].map(rgbOf);
  const patches = palette.map(() => ({ area: 0, x: 0, y: 0 }));
  const colours = new Set();
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b, alpha] = [data[at], data[at + 1], data[at + 2], data[at + 3]];
    if (alpha) colours.add(((r * 256 + g) * 256 + b) * 256 + alpha);
    if (alpha < 100) continue;
    const [x, y] = [(((at / 4) % size) + 0.5) / size, (Math.floor(at / 4 / size) + 0.5) / size];
    found.left = Math.min(found.left, x);
    found.top = Math.min(found.top, y);
    found.right = Math.max(found.right, x);
    found.bottom = Math.max(found.bottom, y);
    found.reach = Math.max(found.reach, 2 * Math.hypot(x - 0.5, y - 0.5));
    found.cover += share;
    if (Math.max(r, g, b) > 140 && (data[at - 1] < 100 || data[at + 7] < 100)) found.paleRim++;
    const match = palette.findIndex(
      (c) => Math.abs(c[0] - r) < 20 && Math.abs(c[1] - g) < 20 && Math.abs(c[2] - b) < 20,
    );
    if (match < 0) continue;
    patches[match].area += share;
    patches[match].x += x * share;
    patches[match].y += y * share;
  }
  const spots = patches.map(({ area, x, y }) => ({ area, x: x / area, y: y / area }));
  const [white, yellow, magenta] = spots.slice(5);
  const poses = [0, 1, 2, 3, 4].filter((pose) => spots[pose].area > 0.05);
  const aspect = (found.right - found.left) / (found.bottom - found.top);
  const square = frame.height === size;
  return { ...found, square, aspect, colours: colours.size, poses, spots, white, yellow, magenta };
}

/** Cuts out a source, and returns its frames' measures or the error. */
export async function look(source, options) {
  try {
    const { frames, pixelated, guess, doubt, layout } = await cutOut(await source, options);
    return { pixelated, guess, doubt, grid: layout.grid, frames: frames.map(measure) };
  } catch ({ name, code, message }) {
    return { name, code, message };
  }
}
