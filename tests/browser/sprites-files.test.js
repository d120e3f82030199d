// The files and other sources that bunce/sprites reads, refuses and writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { near } from "../near.js";
import { useBrowser } from "./harness.js";
import { fails, framesOf, isPortrait, isSheet, otherSite, studio } from "./sprites-helpers.js";

const open = useBrowser();
const STRICT = "default-src 'self'";
const PICTURES = "/tests/browser/pictures";

/** `make` runs in the page, and returns the source. */
const look = (page, make, argument) =>
  page.evaluate(`art.look((${make})(${JSON.stringify(argument)}))`);

const pngOf = async (page) =>
  Buffer.from(await page.evaluate(() => art.portrait().toDataURL().split(",")[1]), "base64");

test("every kind of source is read, under a strict policy too", async (t) => {
  const page = await studio(open, t, STRICT);
  const sources = {
    PNG: () => art.file(art.portrait()),
    WebP: () => art.file(art.portrait(), "image/webp"),
    "JPEG with EXIF rotation": () => art.sidewaysJpeg(art.portrait("#fff", 260, 340)),
    "a JPEG with a video after it": async () =>
      new Blob([await art.file(art.portrait("#fff"), "image/jpeg"), "....ftypmp42"]),
    "a File with the wrong name and type": async () =>
      new File([await art.file(art.portrait())], "cat.svg", { type: "image/svg+xml" }),
    "a Blob with no type": async () => new Blob([await art.file(art.portrait(), "image/webp")]),
    "a data: URL": () => art.portrait().toDataURL(),
    "an ImageBitmap": () => createImageBitmap(art.portrait()),
    "an OffscreenCanvas": () => {
      const offscreen = new OffscreenCanvas(300, 300);
      offscreen.getContext("2d").drawImage(art.portrait(), 0, 0);
      return offscreen;
    },
  };
  for (const [name, make] of Object.entries(sources)) {
    await t.test(name, async () => isPortrait(await look(page, make)));
  }
  await t.test("an animated GIF gives its first frame, by URL or image", async () => {
    const makers = [
      (path) => path,
      (path) => new URL(path, location),
      (src) => Object.assign(new Image(), { src }),
      async (src) => {
        const image = Object.assign(new Image(5, 50), { src });
        await image.decode();
        return image;
      },
    ];
    for (const make of makers) {
      const [frame] = framesOf(await look(page, make, `${PICTURES}/red-then-blue.gif`), 1, true);
      assert.deepEqual(frame.poses, [0]);
      near(frame.aspect, 1, 0.01, "the aspect ratio");
    }
  });
  assert.deepEqual(page.errors, []);
});

test("an image outlives its blob: URL, and the caller's bitmap stays open", async (t) => {
  const page = await studio(open, t);
  const revoked = async () => {
    const image = new Image();
    image.src = URL.createObjectURL(await art.file(art.portrait()));
    await image.decode();
    URL.revokeObjectURL(image.src);
    return image;
  };
  isPortrait(await look(page, revoked));
  const width = await page.evaluate(async () => {
    const bitmap = await createImageBitmap(art.portrait());
    await art.cutOut(bitmap);
    return bitmap.width;
  });
  assert.equal(width, 300);
});

const XMLNS = 'xmlns="http://www.w3.org/2000/svg"';
const svg = (attributes, scale = 1) =>
  `<svg ${attributes}><ellipse transform="scale(${scale})" cx="12" cy="8" rx="10" ry="5" fill="#40a040"/></svg>`;

function isSharpOval(result) {
  const [frame] = framesOf(result, 1);
  assert.deepEqual(frame.poses, [2]);
  assert.equal(frame.size, 384);
  near(frame.aspect, 2, 0.03, "the aspect ratio");
  near(frame.spots[2].area, 0.5, 0.02, "the area");
}

test("SVG is drawn large, however it states its size", async (t) => {
  const page = await studio(open, t);
  const files = [
    svg(`${XMLNS} width="24" height="16"`),
    svg(`${XMLNS} viewBox="0 0 24 16"`),
    svg(`${XMLNS} viewBox="0,0,24,16" width="100%" height="100%"`),
    svg(`${XMLNS} width="1in" height="20mm"`, 4),
    svg(XMLNS),
    svg(XMLNS, 40),
    svg('viewBox="0 0 24 16"'),
    `\ufeff<?xml version="1.0"?>\r\n<!-- é -->\r\n${svg(`${XMLNS} viewBox="0 0 24 16"`)}`,
  ];
  for (const text of files) isSharpOval(await look(page, (text) => new Blob([text]), text));
  const address = `data:image/svg+xml,${encodeURIComponent(files[1])}`;
  isSharpOval(await look(page, (url) => url, address));
  isSharpOval(await look(page, (src) => Object.assign(new Image(), { src }), address));
});

test("SVG is read as it is copied out of a page, and whatever its first comment says", async (t) => {
  const page = await studio(open, t);
  const copied = (content) =>
    `<svg viewBox="0 0 24 16"><defs><ellipse id="oval" cx="12" cy="8" rx="10" ry="5"
      fill="#40a040"/></defs>${content}</svg>`;
  const files = [
    copied('<use xlink:href="#oval"></use>'),
    copied('<title>An&nbsp;oval</title><use href="#oval"></use>'),
    `<!-- Head of a frog -->\n${svg(`${XMLNS} viewBox="0 0 24 16"`)}`,
  ];
  for (const text of files) isSharpOval(await look(page, (text) => new Blob([text]), text));
});

test("SVG is read in the encoding that it was saved in", async (t) => {
  const page = await studio(open, t);
  // If the letter is misread, the two names differ and nothing is drawn.
  const drawing = (encoding, letter, code) => `<?xml version="1.0" encoding="${encoding}"?>
    <svg ${XMLNS} viewBox="0 0 24 16"><use href="#&#${code};"/>
    <defs><ellipse id="${letter}" cx="12" cy="8" rx="10" ry="5" fill="#40a040"/></defs></svg>`;
  const utf16 = () => Buffer.from(`\ufeff${drawing("UTF-16", "é", 233)}`, "utf16le");
  for (const file of [
    utf16(),
    utf16().swap16(),
    Buffer.from(drawing("ISO-8859-1", "é", 233), "latin1"),
    Buffer.from(drawing("windows-1251", "\xe6", 1078), "latin1"),
    Buffer.from(drawing("ISO-8859-1", "é", 233)),
    Buffer.from(drawing("no-such-encoding", "é", 233)),
    Buffer.from(`${drawing("UTF-16", "e", 101)}<!--é-->`, "latin1"),
    Buffer.from(`${drawing("UTF-16", "e", 101)}<!--é -->`, "latin1"),
  ]) {
    isSharpOval(await look(page, (bytes) => new Blob([new Uint8Array(bytes)]), [...file]));
  }
});

test("SVG with HTML in it is read, from a file or an address", async (t) => {
  const page = await studio(open, t);
  const body = `<svg ${XMLNS} viewBox="0 0 24 16"><foreignObject x="2" y="3" width="20" height="10">
    <div xmlns="http://www.w3.org/1999/xhtml" style="height: 10px; border-radius: 50%;
    background: #40a040"/></foreignObject></svg>`;
  await page.route("**/oval.svg", (route) => route.fulfill({ body, contentType: "image/svg+xml" }));
  isSharpOval(await look(page, () => "oval.svg"));
  isSharpOval(await look(page, (text) => new Blob([text]), body));
  for (const policy of ["img-src 'self'", "img-src blob:"]) {
    const guarded = await studio(open, t, policy);
    const result = await look(guarded, (text) => new Blob([text]), body);
    fails(result, "BUNCE_PICTURE_BLOCKED", /img-src data:/);
  }
});

test("under a strict policy, SVG works by URL, and a file says what it needs", async (t) => {
  const page = await studio(open, t, STRICT);
  let body;
  await page.route("**/oval.svg?*", (route) =>
    route.fulfill({ body, contentType: "image/svg+xml" }),
  );
  for (const size of ["", 'width="48"', 'width="50" height="50"']) {
    body = svg(`${XMLNS} viewBox="0 0 24 16" ${size}`);
    isSharpOval(await look(page, (query) => `oval.svg?${query}`, size.length));
  }
  assert.deepEqual(page.errors, []);
  fails(
    await look(page, (text) => new Blob([text]), body),
    "BUNCE_PICTURE_BLOCKED",
    /img-src blob:/,
  );
});

test("SVG is read, or named as damaged, under Trusted Types", async (t) => {
  const page = await studio(open, t, "require-trusted-types-for 'script'; trusted-types 'none'");
  const prolog = `<?xml version="1.0" encoding="ISO-8859-1"?><!-- <svg width="1"> é -->
    <!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>`;
  const whole = prolog + svg(`xmlns='&ns;' data-note="a > b" viewBox="0 0 24 16"`);
  isSharpOval(await look(page, (text) => new Blob([text]), whole));
  const cut = await look(page, (text) => new Blob([text]), whole.slice(0, -3));
  fails(cut, "BUNCE_PICTURE_CORRUPT", /SVG/);
});

test("a bad file gives an error that names the cause", async (t) => {
  const page = await studio(open, t);
  const half = async (type) => {
    const whole = await art.file(art.portrait("#fff"), type);
    return whole.slice(0, whole.size / 2);
  };
  const withoutEnd = async () => (await art.file(art.portrait())).slice(0, -12);
  const vast = async (type) => {
    const bytes = new Uint8Array(await (await art.file(art.portrait(), type)).arrayBuffer());
    const frame = bytes.findIndex((byte, at) => byte === 0xff && bytes[at + 1] === 0xc0);
    if (type === "image/png") bytes.set([0, 0, 0x4e, 0x20, 0, 0, 0x4e, 0x20], 16);
    else bytes.set([0x4e, 0x20, 0x4e, 0x20], frame + 5);
    return new Blob([bytes]);
  };
  const text = (words) => new File([words], "cat.png", { type: "image/png" });
  const list = [
    ["EMPTY", /file is empty/, text, ""],
    ["EMPTY", /transparent/, () => art.file(art.canvas(50, 50))],
    ["EMPTY", /no width or height/, () => art.canvas(0, 0)],
    ["EMPTY", /no src/, () => new Image()],
    ["CORRUPT", /PNG file is damaged/, half, "image/png"],
    ["CORRUPT", /JPEG file is damaged/, half, "image/jpeg"],
    ["CORRUPT", /WebP file is damaged/, half, "image/webp"],
    ["CORRUPT", /PNG file is damaged/, withoutEnd],
    ["CORRUPT", /GIF file is damaged/, text, "GIF89a"],
    ["CORRUPT", /SVG file is damaged/, text, "<svg ><circle"],
    ["CORRUPT", /base64/, () => "data:image/png;base64,!"],
    ["FORMAT", /not a picture/, text, "Dear diary"],
    ["FORMAT", /web page/, text, "<!DOCTYPE html><svg ></svg>"],
    ["FORMAT", /cannot read HEIC.*JPEG/, (url) => url, `${PICTURES}/red.heic`],
    ["TOO_LARGE", /100 MB/, () => new Blob(Array(101).fill(new Blob([new Uint8Array(1e6)])))],
    ["TOO_LARGE", /20000 × 20000.*200 megapixels/, vast, "image/png"],
    ["TOO_LARGE", /20000 × 20000/, vast, "image/jpeg"],
    ["HTTP", /404.*\/missing\.png\.$/, () => "/missing.png?token=1"],
    ["HTTP", /404/, () => Object.assign(new Image(), { src: "/missing.png" })],
  ];
  for (const [code, message, make, argument] of list) {
    fails(await look(page, make, argument), `BUNCE_PICTURE_${code}`, message);
  }
  const told = (source, options) => page.evaluate((all) => art.look(...all), [source, options]);
  fails(await told(42), "TypeError", /source must be/);
  fails(await told(" "), "TypeError", /source must be/);
  fails(await told("🐱", { kind: "strip" }), "TypeError", /kind must be one of.*"sheet"/);
  fails(await told("🐱", { pixels: true }), "TypeError", /"pixels".*pixelated/);
  const pair = await page.evaluate(() => {
    const picture = art.canvas(900, 140, "#fff", (c) => {
      for (let i = 0; i < 6; i++) art.creature(c, 70 + 140 * i, 130, 50);
    });
    return art.look(picture, { kind: "sheet" });
  });
  fails(pair, "BUNCE_NO_POSES", /five poses/);
});

test("another site's picture needs CORS, and each failure is told apart", async (t) => {
  const page = await studio(open, t);
  const png = await pngOf(page);
  const site = await otherSite(t, (request, response) => {
    if (request.url === "/down") return request.socket.destroy();
    if (request.url !== "/private") response.setHeader("access-control-allow-origin", "*");
    if (request.url === "/vast")
      return response.writeHead(200, { "content-length": 2e8 }).write(png);
    if (request.url === "/slow") return response.write(png.subarray(0, 100));
    if (request.url === "/cut") return response.write(png, () => request.socket.end());
    response.end(png);
  });
  const url = (path) => look(page, (address) => address, site + path);
  const loaded = async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image;
  };
  const drawn = `async (src) => {
    const image = await (${loaded})(src);
    return art.canvas(300, 300, null, (context) => context.drawImage(image, 0, 0));
  }`;
  isPortrait(await url("/public"));
  isPortrait(await look(page, loaded, `${site}/public`));
  fails(await url("/private"), "BUNCE_PICTURE_CORS", /CORS/);
  fails(await look(page, loaded, `${site}/private`), "BUNCE_PICTURE_CORS", /CORS/);
  fails(await look(page, drawn, `${site}/private`), "BUNCE_PICTURE_CORS", /crossorigin/);
  fails(await url("/down"), "BUNCE_PICTURE_NETWORK", /out of reach/);
  fails(await url("/cut"), "BUNCE_PICTURE_NETWORK", /broke off/);
  fails(await url("/vast"), "BUNCE_PICTURE_TOO_LARGE", /100 MB/);
  const slow = (address) => art.look(address, { signal: AbortSignal.timeout(50) });
  assert.equal((await page.evaluate(slow, `${site}/slow`)).name, "TimeoutError");
});

test("a saved sheet cuts out to the very same character", async (t) => {
  const page = await studio(open, t, STRICT);
  const same = await page.evaluate(async () => {
    const sources = [art.sheet(), art.portrait("#fff"), art.photo(400, 300), art.invaders(5, 1)];
    const results = [];
    for (const source of sources) {
      const first = await art.cutOut(source);
      const second = await art.cutOut(await art.toSheet(first));
      const equal = first.frames.every(
        (frame, i) => frame.toDataURL() === second.frames[i].toDataURL(),
      );
      results.push([equal, second.frames.length, second.pixelated]);
    }
    return results;
  });
  assert.deepEqual(same, [
    [true, 5, false],
    [true, 1, false],
    [true, 1, false],
    [true, 5, true],
  ]);

  const saved = await page.evaluate(async () => {
    window.saved = await art.toSheet(await art.cutOut(art.sheet()));
    return [...new Uint8Array(await window.saved.slice(33, 100).arrayBuffer())];
  });
  const chunk = Buffer.from(saved);
  const end = 8 + chunk.readUInt32BE(0);
  const gzip = gzipSync(chunk.subarray(4, end)); // It ends with the same CRC, and a length.
  assert.equal(chunk.readUInt32BE(end), gzip.readUInt32LE(gzip.length - 8), "the label's CRC");
  // An editor drops the label.
  isSheet(await look(page, () => createImageBitmap(window.saved)));
});
