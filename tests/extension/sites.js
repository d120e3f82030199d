// The sites that the reader visits, on loopback.
import { serve } from "../browser/harness.js";

const ARTICLE = `<!doctype html><title>Lunch</title><h1>Lunch</h1><p><a href="next.html">Next</a>`;
const STRICT = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

const PAGES = {
  "/plain.html": { html: ARTICLE },
  "/next.html": { html: ARTICLE },
  "/strict.html": {
    // An id makes a global, which a content script sees too.
    html: `${ARTICLE}<p id="nowasm">`,
    headers: { "content-security-policy": STRICT },
  },
  "/shelf.html": {
    html: `<!doctype html><div class="ProductCard wide"
      style="position: fixed; inset: auto 0 300px; height: 100px; background: tan"></div>`,
  },
  "/gallery.html": {
    html: `<!doctype html><body style="margin: 8px; display: grid; grid: auto / 1fr 1fr 1fr; gap: 8px">
      <h1 style="position: fixed; inset: auto 0 300px; height: 100px; margin: 0">Pictures</h1>
      ${'<div class="card" style="height: 200px; background: tan"></div>'.repeat(30)}`,
  },
  "/hero.html": {
    html: `<!doctype html><body style="margin: 100px 0 2000px">
      <div class="card" style="height: 900px; margin-bottom: 1000px; background: tan"></div>
      <div class="card" style="height: 100px; background: tan"></div>`,
  },
  "/consent.html": {
    html: `${ARTICLE}<dialog>Cookies?</dialog><script>document.querySelector("dialog").showModal()</script>`,
  },
  "/frames.html": { html: `<!doctype html><frameset cols="*"><frame src="plain.html"></frameset>` },
  "/app.html": {
    html: `<!doctype html><button>Go</button><script>
      document.querySelector("button").onclick = () => {
        history.pushState({}, "", "/app/second");
        document.body = Object.assign(document.createElement("body"), { innerText: "Second" });
      };
    </script>`,
  },
  "/stage.html": {
    html: `<!doctype html><script src="/web/dist/bunce.js"></script><body><script>
      Bunce.mount({ count: 0, wander: false }).then((stage) => {
        window.stage = stage;
        stage.add({ x: innerWidth - 200, y: 200 });
      });
    </script>`,
  },
  "/drawing.svg": { html: `<svg xmlns="http://www.w3.org/2000/svg"/>` },
};

/** Resolves to a server, whose `other` is the same under another site's name. */
export async function serveSites() {
  const server = await serve();
  for (const [path, page] of Object.entries(PAGES)) server.pages.set(path, page);
  return { ...server, other: server.url.replace("127.0.0.1", "localhost") };
}
