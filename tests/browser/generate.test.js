// bunce/generate, against a local server that answers as Gemini does.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { useBrowser } from "./harness.js";
import { fails, isPortrait, isSheet, otherSite, studio } from "./sprites-helpers.js";

const open = useBrowser();
const KEY = "test-key-0123456789";
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "content-type, x-goog-api-key",
};

const parts = (...list) => ({ candidates: [{ content: { parts: list }, finishReason: "STOP" }] });
const image = (data) => ({ inlineData: { mimeType: "image/jpeg", data } });
const error = (code, message, ...details) => [code, { error: { code, message, details } }];
const send = (status, body, headers) => (response) =>
  response
    .writeHead(status, { ...CORS, ...headers })
    .end(typeof body === "string" ? body : JSON.stringify(body));

/** A page with `attempt(options)`, and a server whose `answer(response)` the test sets. */
async function setUp(t) {
  const page = await studio(open, t);
  const gemini = { calls: [], answer: null, logged: [] };
  page.on("console", (line) => gemini.logged.push(line.text()));
  gemini.url = await otherSite(t, async (request, response) => {
    if (request.method === "OPTIONS") return response.writeHead(204, CORS).end();
    gemini.calls.push({ path: request.url, headers: request.headers, body: await json(request) });
    gemini.answer(response);
  });
  const pictures = await page.evaluate(
    async (settings) => {
      window.ai = await import("/web/dist/esm/generate.js");
      window.attempt = async (options, description = "a round owl") => {
        try {
          const made = await ai.generateFrames(description, { ...settings, ...options });
          return { pixelated: made.pixelated, frames: made.frames.map(art.measure) };
        } catch (failure) {
          window.failure = failure;
          const { name, message, stack, cause } = failure;
          return { ...failure, name, message, stack, cause: String(cause) };
        }
      };
      const xs = [90, 225, 400, 530, 700];
      const ys = [230, 225, 235, 230, 228];
      const sheet = art.sheet({ size: [792, 336], background: "#f0f", radius: 55, xs, ys });
      const base64 = (picture) => picture.toDataURL("image/jpeg", 0.9).split(",")[1];
      return { sheet: base64(sheet), portrait: base64(art.portrait("#fff")) };
    },
    { apiKey: KEY, endpoint: gemini.url },
  );
  gemini.answer = send(200, parts(image(pictures.sheet)));
  const attempt = (options) => page.evaluate((given) => window.attempt(given), options);
  return { page, gemini, pictures, attempt };
}

test("one call brings five poses, and the key goes only in its header", async (t) => {
  const { page, gemini, pictures } = await setUp(t);
  const draft = { ...image(pictures.portrait), thought: true };
  gemini.answer = send(200, parts({ text: "Here you are" }, draft, image(pictures.sheet)));
  const [result, steps, stored] = await page.evaluate(async (key) => {
    const steps = [];
    const result = await attempt({ apiKey: ` ${key}\n`, onProgress: (step) => steps.push(step) });
    const stores = [localStorage, sessionStorage, document.cookie, await indexedDB.databases()];
    return [result, steps, stores.map(({ length }) => length)];
  }, KEY);
  isSheet(result);
  assert.deepEqual(steps, ["preparing", "drawing", "cutting"]);
  assert.deepEqual(stored, [0, 0, 0, 0]);
  assert.deepEqual(gemini.logged, []);

  assert.equal(gemini.calls.length, 1);
  const [{ path, headers, body }] = gemini.calls;
  assert.equal(path, "/v1beta/models/gemini-nano-banana-2.1:generateContent");
  assert.equal(headers["x-goog-api-key"], KEY);
  assert.equal(JSON.stringify(gemini.calls).split(KEY).length, 2, "the key is sent once");
  assert.equal(body.contents[0].parts.length, 1);
  assert.match(body.contents[0].parts[0].text, /a round owl/);
  assert.deepEqual(body.generationConfig, {
    responseModalities: ["IMAGE"],
    imageConfig: { aspectRatio: "21:9" },
  });
});

test("of several pictures the last is taken, and a draft only if there is no other", async (t) => {
  const { gemini, pictures, attempt } = await setUp(t);
  const [portrait, sheet] = [image(pictures.portrait), image(pictures.sheet)];
  const draft = (part) => ({ ...part, thought: true });
  for (const list of [
    [portrait, sheet, draft(portrait)],
    [draft(portrait), draft(sheet)],
  ]) {
    gemini.answer = send(200, parts(...list));
    isSheet(await attempt());
  }
});

test("a reference is sent upright, small and without its EXIF data", async (t) => {
  const { page, gemini } = await setUp(t);
  await page.evaluate(async () => {
    const large = art.canvas(1200, 1600, "#fff", (c) => art.creature(c, 600, 1300, 400));
    await attempt({ reference: await art.sidewaysJpeg(large) });
  });
  const { mimeType, data } = gemini.calls[0].body.contents[0].parts[1].inlineData;
  assert.equal(mimeType, "image/jpeg");
  assert.ok(!Buffer.from(data, "base64").includes("Exif"));
  const [size, sent] = await page.evaluate(async (url) => {
    const { width, height } = await art.readPicture(url, { maxSize: 4096 });
    return [[width, height], await art.look(url)];
  }, `data:image/jpeg;base64,${data}`);
  assert.deepEqual(size, [768, 1024]);
  isPortrait(sent);
});

test("model and endpoint are settings, and a proxy needs no key", async (t) => {
  const { page, gemini, attempt } = await setUp(t);
  gemini.answer = send(500, "");
  await attempt({ endpoint: `${gemini.url}/draw?site=1`, apiKey: "" });
  await attempt({ endpoint: `${gemini.url}/ai/{model}/go`, model: "next-1" });
  await attempt({ endpoint: `${gemini.url}/google/v1/`, model: " models/next-2 " });
  assert.deepEqual(
    gemini.calls.map(({ path, headers }) => [path, headers["x-goog-api-key"]]),
    [
      ["/draw?site=1", undefined],
      ["/ai/next-1/go", KEY],
      ["/google/v1/models/next-2:generateContent", KEY],
    ],
  );

  // From here on `fetch` is a stand-in, so nothing leaves the page.
  const [asked, keyless, plain] = await page.evaluate(async () => {
    const asked = [];
    window.fetch = async (url) => {
      asked.push(String(url));
      return new Response("", { status: 500 });
    };
    await attempt({ endpoint: undefined });
    const keyless = await attempt({ endpoint: undefined, apiKey: undefined });
    return [asked, keyless, await attempt({ endpoint: "http://proxy.invalid/draw" })];
  });
  assert.deepEqual(asked, [
    "https://generativelanguage.googleapis.com/v1beta/models/gemini-nano-banana-2.1:generateContent",
  ]);
  fails(keyless, "BUNCE_AI_KEY", /needs a Gemini API key/);
  fails(plain, "TypeError", /endpoint must be https/);
});

test("each failure has a plain message, without the key, and is not retried", async (t) => {
  const { gemini, attempt } = await setUp(t);
  const stopped = (finishReason) => [200, { candidates: [{ finishReason }] }];
  const retry = { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "34.4s" };
  const list = [
    ["KEY", /not accepted/, ...error(400, `Bad key ${KEY}`, { reason: "API_KEY_INVALID" })],
    ["KEY", /not accepted/, ...error(401, "Unauthenticated")],
    ["KEY", /not allowed.*api_key:\[key\] is/, ...error(403, `api_key:${KEY} is suspended`)],
    ["BILLING", /no credit/, ...error(402, "Payment required")],
    ["BILLING", /paid plan.*waiting will not help/, ...error(429, "Quota, limit: 0.", retry)],
    ["RATE_LIMIT", /in 35 s/, ...error(429, "Quota, limit: 10, model: x", retry)],
    ["RATE_LIMIT", /in a while/, 429, "Slow down"],
    ["MODEL", /model was not found/, ...error(404, "models/old is not found")],
    ["REQUEST", /400.*location/, ...error(400, "This location is not supported")],
    ["UNAVAILABLE", /busy or down \(503\)/, ...error(503, "Overloaded")],
    ["UNAVAILABLE", /502/, 502, "<h1>Bad gateway</h1>"],
    ["REFUSED", /declined.*OTHER/, 200, { promptFeedback: { blockReason: "OTHER" } }],
    ["REFUSED", /declined.*IMAGE_SAFETY/, ...stopped("IMAGE_SAFETY")],
    ["REFUSED", /declined.*PROHIBITED_CONTENT/, ...stopped("PROHIBITED_CONTENT")],
    ["NO_IMAGE", /no picture.*NO_IMAGE/, ...stopped("NO_IMAGE")],
    ["NO_IMAGE", /no picture.*Which owl, \[key\]\?/, 200, parts({ text: `Which owl, ${KEY}?` })],
    ["REPLY", /not one of Gemini's/, 200, "<!doctype html>"],
    ["REPLY", /damaged/, 200, parts(image("!"))],
    ["REPLY", /unusable/, 200, parts(image("AAAA"))],
    ["REPLY", /redirects/, 307, "", { location: `${gemini.url}/elsewhere` }],
    ["NETWORK", /CORS/, 200, "{}", { "access-control-allow-origin": "null" }],
  ];
  for (const [index, [code, message, ...answer]] of list.entries()) {
    gemini.answer = send(...answer);
    const result = await attempt();
    fails(result, `BUNCE_AI_${code}`, message);
    assert.equal(result.retryAfter, message.source === "in 35 s" ? 35 : undefined);
    assert.ok(!JSON.stringify([result, gemini.logged]).includes(KEY));
    assert.equal(gemini.calls.length, index + 1);
  }
  gemini.answer = (response) => response.writeHead(200, CORS).write("{", () => response.destroy());
  fails(await attempt(), "BUNCE_AI_NETWORK", /No answer came/);
});

test("a picture without five poses is handed over with the error", async (t) => {
  const { page, gemini, pictures, attempt } = await setUp(t);
  gemini.answer = send(200, parts(image(pictures.portrait)));
  fails(await attempt(), "BUNCE_NO_POSES", /not five poses/);
  isPortrait(await page.evaluate(() => art.look(window.failure.picture)));
});

test("a mistake costs no call, and its error does not repeat the key", async (t) => {
  const { page, gemini, attempt } = await setUp(t);
  const list = [
    [{ apiKey: `${KEY}…` }, "BUNCE_AI_KEY", /unusual character/],
    [{ model: KEY }, "TypeError", /free of the API key/],
    [{ endpoint: `${gemini.url}/?key=${KEY}` }, "TypeError", /free of the API key/],
    [{ endpoint: "http://" }, "TypeError", /endpoint must be/],
    [{ key: KEY }, "TypeError", /"key".*apiKey/],
    [{ timeoutMs: 0 }, "TypeError", /timeoutMs/],
    [{ timeoutMs: KEY }, "TypeError", /timeoutMs/],
    [{ signal: KEY }, "TypeError", /signal/],
    [{ reference: "/missing.png" }, "BUNCE_PICTURE_HTTP", /404/],
  ];
  for (const [options, code, message] of list) {
    const result = await attempt(options);
    fails(result, code, message);
    assert.ok(!JSON.stringify(result).includes(KEY));
  }
  fails(await page.evaluate(() => attempt({}, " ")), "TypeError", /description/);
  const cancelled = await page.evaluate(() => attempt({ signal: AbortSignal.abort() }));
  assert.equal(cancelled.name, "AbortError");
  assert.equal(gemini.calls.length, 0);
});

test("a call can be cancelled, and times out", async (t) => {
  const { page, gemini, attempt } = await setUp(t);
  const hungUp = new Promise((resolve) => {
    gemini.answer = (response) => {
      response.on("close", resolve);
      page.evaluate(() => window.controller.abort());
    };
  });
  const cancelled = await page.evaluate(() => {
    window.controller = new AbortController();
    return attempt({ signal: window.controller.signal });
  });
  assert.equal(cancelled.name, "AbortError");
  await hungUp;

  gemini.answer = (response) => response.writeHead(200, CORS).write("{");
  fails(await attempt({ timeoutMs: 200 }), "BUNCE_AI_TIMEOUT", /within 0.2 s/);
});

test("both entry points import on a server, and say that they need a page", async () => {
  const { cutOut } = await import("../../web/dist/esm/sprites.js");
  const { generateFrames } = await import("../../web/dist/esm/generate.js");
  await assert.rejects(cutOut("🐱"), { code: "BUNCE_NO_DOM" });
  await assert.rejects(generateFrames("an owl"), { code: "BUNCE_NO_DOM" });
});
