// web/proxy.js, against a local server that stands in for the drawing service.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { bodyOf, DEFAULT_MODEL } from "../../web/generate/request.js";
import worker, { createProxy } from "../../web/proxy.js";
import { otherSite } from "../browser/sprites-helpers.js";

const KEY = "the-site's-own-key";
const SITE = "https://diner.example";
const OWL = bodyOf("an owl", null);

const request = ({ body = OWL, method = "POST", ...headers } = {}) =>
  new Request("http://localhost/v1beta/models/a-dearer-model:generateContent", {
    method,
    headers: { origin: SITE, ...headers },
    body: method === "POST" ? body : null,
  });

async function setUp(t, settings) {
  const service = { calls: [], answer: (response) => response.end('{"candidates":[]}') };
  const url = await otherSite(t, async (incoming, response) => {
    service.calls.push({
      url: incoming.url,
      headers: incoming.headers,
      body: await json(incoming),
    });
    service.answer(response);
  });
  const environment = {
    GEMINI_API_KEY: KEY,
    BUNCE_ORIGINS: `https://other.example, ${SITE}/`,
    BUNCE_SERVICE: `${url}/v1beta`,
    ...settings,
  };
  const proxy = createProxy(environment);
  return { service, environment, ask: (options) => proxy(request(options)) };
}

test("it adds the key, and forwards only what Bunce asks, to the one model", async (t) => {
  const { service, environment } = await setUp(t);
  const padded = { ...JSON.parse(OWL), tools: [{}], generationConfig: { candidateCount: 8 } };
  const asked = request({ body: JSON.stringify(padded), cookie: "a=1", "x-goog-api-key": "mine" });
  const response = await worker.fetch(asked, environment);
  assert.deepEqual(await response.json(), { candidates: [] });
  assert.equal(response.headers.get("access-control-allow-origin"), SITE);
  const [{ url, headers, body }] = service.calls;
  assert.equal(url, `/v1beta/models/${DEFAULT_MODEL}:generateContent`);
  assert.deepEqual([headers["x-goog-api-key"], headers.cookie], [KEY, undefined]);
  assert.deepEqual(body, JSON.parse(OWL));
  assert.equal((await worker.fetch(request(), environment)).status, 429);
});

test("one drawing is allowed in each period, also when several ask at once", async (t) => {
  const { service, ask } = await setUp(t);
  let now = 1e12;
  t.mock.method(Date, "now", () => now);
  const responses = await Promise.all([ask(), ask(), ask()]);
  assert.deepEqual(responses.map(({ status }) => status).sort(), [200, 429, 429]);
  now += 29 * 60_000;
  assert.equal((await ask()).headers.get("retry-after"), "60");
  now += 60_000;
  assert.equal((await ask()).status, 200);
  assert.equal(service.calls.length, 2);
});

test("a refused request reaches nobody, and does not use up the turn", async (t) => {
  const { service, ask } = await setUp(t, { BUNCE_PASS_WORD: "pickles" });
  const parts = (...list) => JSON.stringify({ contents: [{ parts: list }] });
  const video = { inlineData: { mimeType: "video/mp4", data: "AAAA" } };
  const knowing = { "x-goog-api-key": "pickles" };
  for (const [status, options] of [
    [403, { origin: "https://stranger.example" }],
    [403, { origin: "" }],
    [204, { method: "OPTIONS" }],
    [405, { method: "GET" }],
    [401, { "x-goog-api-key": "" }],
    [401, { "x-goog-api-key": "pickle" }],
    [413, { body: " ".repeat(2e6 + 1) }],
    [400, { body: "{" }],
    [400, { body: parts({ text: 7 }) }],
    [400, { body: parts({ text: "o".repeat(4001) }) }],
    [400, { body: parts({ text: "an owl" }, video) }],
  ]) {
    assert.equal((await ask({ ...knowing, ...options })).status, status);
  }
  assert.equal(service.calls.length, 0);
  assert.equal((await ask(knowing)).status, 200);
});

test("the service's error is hidden and frees the turn; silence does not", async (t) => {
  const { service, ask } = await setUp(t);
  t.mock.method(console, "error", () => {});
  service.answer = (response) => response.writeHead(403).end(`${KEY} is suspended`);
  const failed = await ask();
  assert.equal(failed.status, 502);
  assert.ok(!(await failed.text()).includes(KEY));
  service.answer = (response) => response.destroy();
  assert.deepEqual([(await ask()).status, (await ask()).status], [502, 429]);
});

test("the log says what the owner must mend, and never in the service's words", async (t) => {
  const { service, ask } = await setUp(t);
  const { mock } = t.mock.method(console, "error", () => {});
  const logged = () => mock.calls.at(-1).arguments[0];
  for (const [status, words, remedy] of [
    [400, "API_KEY_INVALID", /400. Check GEMINI_API_KEY/],
    [429, "limit: 0, model", /paid plan/],
    [429, "limit: 0.5", /answered 429\.$/],
    [404, "gone", /BUNCE_MODEL/],
  ]) {
    service.answer = (response) => response.writeHead(status).end(`${words} for ${KEY}`);
    assert.equal((await ask()).status, 502);
    assert.match(logged(), remedy);
    assert.ok(!logged().includes(KEY));
  }
  mock.resetCalls();
  for (let i = 0; i < 2; i++) await ask({ method: "OPTIONS", origin: "https://www.diner.example" });
  assert.match(logged(), /www.diner.example is not in BUNCE_ORIGINS/);
  assert.equal(mock.callCount(), 1);
});

test("an answer that breaks off is a failure, and counts", async (t) => {
  const { service, ask } = await setUp(t);
  t.mock.method(console, "error", () => {});
  service.answer = (response) => response.write('{"candidates":', () => response.destroy());
  assert.deepEqual([(await ask()).status, (await ask()).status], [502, 429]);
});

test("a service that cannot be reached does not use up the turn", async (t) => {
  const { ask } = await setUp(t);
  t.mock.method(console, "error", () => {});
  const refused = new TypeError("fetch failed", { cause: { code: "ECONNREFUSED" } });
  t.mock.method(globalThis, "fetch", () => Promise.reject(refused), { times: 1 });
  assert.deepEqual([(await ask()).status, (await ask()).status], [502, 200]);
});

test("a wrong setting is named at the start", () => {
  const right = { GEMINI_API_KEY: KEY, BUNCE_ORIGINS: SITE };
  for (const [name, value] of [
    ["GEMINI_API_KEY", ""],
    ["BUNCE_ORIGINS", undefined],
    ["BUNCE_ORIGINS", "diner.example"],
    ["BUNCE_COOLING_MINUTES", "half an hour"],
    ["BUNCE_COOLING_MINUTES", "-1"],
    ["BUNCE_PASS_WORD", "two words"],
  ]) {
    assert.throws(() => createProxy({ ...right, [name]: value }), new RegExp(`${name} must be`));
  }
});
