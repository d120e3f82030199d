// `bunce/proxy`: lets a site pay for its visitors' drawings without showing them its key. It needs
// only Request, Response and fetch, and imports nothing, so this one file can be deployed as it is.

/**
 * @typedef {object} Environment
 * @property {string} [GEMINI_API_KEY]
 * @property {string} [BUNCE_ORIGINS] The sites that may ask, with commas between them.
 * @property {string} [BUNCE_PASS_WORD] If set, visitors type it where the key goes.
 * @property {string} [BUNCE_COOLING_MINUTES] From one drawing to the next, whoever asks.
 * @property {string} [BUNCE_MODEL]
 * @property {string} [BUNCE_SERVICE] The service's address, up to the API's version.
 */

const DEFAULTS = {
  minutes: "30",
  model: "gemini-nano-banana-2.1",
  service: "https://generativelanguage.googleapis.com/v1beta",
};
/** Room for a reference of 1024 × 1024 pixels, as a JPEG in base64. */
const MAX_BYTES = 2e6;
const MAX_PROMPT = 4000;
/** Node's `fetch` waits no longer. */
const TIMEOUT_MS = 300_000;
/** Node's names for a connection that was never made. */
const UNREACHED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ERR_CONNECT_TIMEOUT|CERT|SSL_WRONG_VERSION/;

/**
 * What the owner must mend, by an error's status and body. The service's own words can name the key
 * or its account, and so are not even logged.
 * @type {[RegExp, string][]}
 */
const REMEDIES = [
  [/^40[13]|API_KEY_INVALID/, "Check GEMINI_API_KEY."],
  [/^402|\blimit: 0(?![\d.]\d|\d)/, "The key needs a paid plan, with credit."],
  [/^404/, "Check BUNCE_MODEL, since models are retired often, and BUNCE_SERVICE."],
  [/^3/, "Set BUNCE_SERVICE to its final address."],
];

/** @param {string} news */
const log = (news) => console.error(`Bunce's proxy: ${news}`);

/**
 * @param {Environment} environment
 * @returns {(request: Request) => Promise<Response>}
 */
export function createProxy(environment) {
  const { key, origins, passWord, coolingMs, address } = settingsOf(environment);
  let readyAt = 0;
  let lastStranger = "";

  /** @param {Request} request */
  async function answer(request) {
    if (request.method === "OPTIONS") return new Response(null, { status: 204 });
    if (request.method !== "POST") return refusal(405, "Only POST is allowed.");
    if (passWord && !(await areEqual(request.headers.get("x-goog-api-key") ?? "", passWord))) {
      return refusal(401, "This site needs its pass word, typed where the key goes.");
    }
    const text = await readAtMost(request, MAX_BYTES);
    if (text === null) return refusal(413, "The picture to copy is too large.");
    const body = rebuild(text);
    if (!body) return refusal(400, "This site draws only short descriptions of a character.");

    // Nothing is awaited between the test and the claim, so of two at once only one gets through.
    const wait = Math.ceil((readyAt - Date.now()) / 1000);
    if (wait > 0) return refusal(429, "This site's visitors take turns to draw.", wait);
    const claim = Date.now() + coolingMs;
    readyAt = claim;

    const { json, trouble, isUnbilled } = await callService(address, key, body);
    if (json) return new Response(json, { headers: { "content-type": "application/json" } });
    if (isUnbilled && readyAt === claim) readyAt = 0;
    log(`the service ${trouble}`);
    return refusal(502, "This site cannot draw just now. Try again later.");
  }

  return async (request) => {
    const origin = request.headers.get("origin") ?? "";
    if (!origins.includes(origin)) {
      // A browser hides this answer from a page of another origin, so only the log can tell why.
      if (origin && origin !== lastStranger) log(`${origin.slice(0, 99)} is not in BUNCE_ORIGINS.`);
      lastStranger = origin;
      return refusal(403, "This page may not ask for drawings here.");
    }
    const response = await answer(request);
    response.headers.set("access-control-allow-origin", origin);
    response.headers.set("access-control-allow-headers", "content-type, x-goog-api-key");
    response.headers.set("vary", "origin");
    return response;
  };
}

/** @type {ReturnType<typeof createProxy> | undefined} */
let proxy;

/** For hosts that call a module's `fetch` with their environment. */
export default {
  /** @type {(request: Request, environment: Environment) => Promise<Response>} */
  fetch(request, environment) {
    proxy ??= createProxy(environment);
    return proxy(request);
  },
};

/**
 * Reads the whole answer, so that one that breaks off is a failure like any other.
 * @param {string} address
 * @param {string} key
 * @param {string} body
 * @returns {Promise<{ json?: Blob, trouble?: string, isUnbilled?: boolean }>}
 */
async function callService(address, key, body) {
  try {
    const reply = await fetch(address, {
      method: "POST",
      headers: { "content-type": "application/json", "x-goog-api-key": key },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (reply.ok) return { json: await reply.blob() };
    const error = `${reply.status} ${await reply.text().catch(() => "")}`;
    const remedy = REMEDIES.find(([sign]) => sign.test(error))?.[1] ?? "";
    return { trouble: `answered ${reply.status}. ${remedy}`.trim(), isUnbilled: true };
  } catch (error) {
    const isUnbilled = UNREACHED.test(/** @type {any} */ (error)?.cause?.code);
    return { trouble: isUnbilled ? "cannot be reached." : "gave no whole answer.", isUnbilled };
  }
}

/** @param {Environment} environment */
function settingsOf(environment) {
  /** @type {(name: keyof Environment, usual: string, pattern: RegExp, allowed: string) => string} */
  function read(name, usual, pattern, allowed) {
    const value = String(environment[name] ?? "").trim() || usual;
    if (!pattern.test(value)) throw new TypeError(`${name} must be ${allowed}`);
    return value;
  }
  const key = read("GEMINI_API_KEY", "", /^[!-~]+$/, "set to your Gemini API key");
  const sites = read(
    "BUNCE_ORIGINS",
    "",
    /^(https?:\/\/[^\s,*]+[\s,]*)+$/,
    "like https://a.example",
  );
  const minutes = read("BUNCE_COOLING_MINUTES", DEFAULTS.minutes, /^\d*\.?\d+$/, "0 or more");
  const model = read("BUNCE_MODEL", DEFAULTS.model, /^(models\/)?[\w.-]+$/, "a model's name");
  const service = read("BUNCE_SERVICE", DEFAULTS.service, /^https?:\/\/\S+$/, "an http(s) URL");
  return {
    key,
    origins: sites.split(/[\s,]+/).flatMap((site) => (site ? new URL(site).origin : [])),
    passWord: read("BUNCE_PASS_WORD", "", /^[!-~]*$/, "in ASCII, with no spaces"),
    coolingMs: 60_000 * Number(minutes),
    address: `${service.replace(/\/$/, "")}/models/${model.replace("models/", "")}:generateContent`,
  };
}

/**
 * Writes the request afresh from its prompt and picture, so that nothing else reaches the service.
 * @param {string} json
 */
function rebuild(json) {
  try {
    const { contents } = JSON.parse(json);
    const [{ text }, picture, extra] = contents[0].parts;
    if (contents.length > 1 || extra || !text.trim() || text.length > MAX_PROMPT) return null;
    /** @type {object[]} */
    const parts = [{ text }];
    if (picture) {
      const { mimeType, data } = picture.inlineData;
      if (mimeType !== "image/jpeg" || !data.match(/^[A-Za-z\d+/]+=*$/)) return null;
      parts.push({ inlineData: { mimeType, data } });
    }
    const generationConfig = {
      responseModalities: ["IMAGE"],
      imageConfig: { aspectRatio: "21:9" },
    };
    return JSON.stringify({ contents: [{ parts }], generationConfig });
  } catch {
    return null;
  }
}

/**
 * The body, or `null` as soon as it proves longer than `limit`, whatever its header says.
 * @param {Request} request
 * @param {number} limit
 */
async function readAtMost(request, limit) {
  const reader = request.body?.getReader();
  const chunks = [];
  for (let bytes = 0, next = await reader?.read(); next?.value; next = await reader?.read()) {
    bytes += next.value.length;
    if (bytes > limit) return null;
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

/**
 * Compares digests, so that the time taken tells nothing of the pass word.
 * @param {string[]} pair
 */
async function areEqual(...pair) {
  const digests = pair.map((text) =>
    crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)),
  );
  const [a, b] = (await Promise.all(digests)).map((digest) => new Uint8Array(digest).join());
  return a === b;
}

/**
 * An error in the service's own form, with a message for the visitor.
 * @param {number} status
 * @param {string} message
 * @param {number} [wait] In seconds.
 */
function refusal(status, message, wait) {
  const details = [{ reason: "BUNCE_PROXY", retryDelay: wait && `${wait}s` }];
  const headers = wait ? { "retry-after": String(wait) } : undefined;
  return Response.json({ error: { code: status, message, details } }, { status, headers });
}
