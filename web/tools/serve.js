// Serves the checkout to this machine alone. PORT names the first port to try.
import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { isMain, ROOT } from "./project.js";

const DEFAULT_PORT = 8080;
const PORTS_TO_TRY = 10;

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css; charset=utf-8",
  ".gif": "image/gif",
  ".html": "text/html; charset=utf-8",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".map": "application/json",
  ".md": "text/plain; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
};

/**
 * @param {string} root
 * @param {string} target the request's path and query
 * @returns {Promise<{ status: number, headers?: Record<string, string>, body?: Buffer | string }>}
 */
async function answer(root, target) {
  const notFound = { status: 404, body: "Not found\n" };
  try {
    const { pathname } = new URL(target, "http://localhost");
    const parts = decodeURIComponent(pathname).split(/[/\\]/);
    // This keeps out both .git and, by way of "..", all that is not in the checkout.
    if (parts.some((part) => part.startsWith("."))) return notFound;
    const path = join(root, ...parts, pathname.endsWith("/") ? "index.html" : "");
    if ((await stat(path)).isDirectory()) {
      return { status: 302, headers: { location: `./${pathname.split("/").pop()}/` } };
    }
    const type = TYPES[extname(path).toLowerCase()] ?? "application/octet-stream";
    return { status: 200, headers: { "content-type": type }, body: await readFile(path) };
  } catch {
    return notFound;
  }
}

/**
 * A browser may try ::1 first for "localhost", where it must not find some other program.
 * @param {number} port
 */
async function isTakenOnIPv6(port) {
  const probe = createServer();
  try {
    await once(probe.listen(port, "::1"), "listening");
    await once(probe.close(), "close");
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE";
  }
}

/**
 * Serves a directory on the first free port from `firstPort`, or failing that on any free port.
 * @param {string} root
 * @param {number} firstPort
 * @returns {Promise<{ url: string, server: import("node:http").Server }>}
 */
export async function serve(root, firstPort = 0) {
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(root, request.url ?? "/");
    response.writeHead(status, { "cache-control": "no-cache", ...headers }).end(body);
  });
  for (let tries = 0; !server.listening; tries++) {
    const port = tries < PORTS_TO_TRY ? Math.min(firstPort + tries, 65535) : 0;
    if (port !== 0 && (await isTakenOnIPv6(port))) continue;
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
    } catch (error) {
      if (port === 0) throw error;
    }
  }
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://localhost:${port}/`, server };
}

/** Serves the checkout and prints its address. */
export async function serveProject() {
  const port = Number(process.env.PORT || DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    console.error(`PORT is "${process.env.PORT}"; it must be a whole number from 0 to 65535.`);
    process.exit(2);
  }
  const { url } = await serve(ROOT, port);
  console.log(`\nBunce is at ${url} (Ctrl+C stops it)`);
}

if (isMain(import.meta.url)) await serveProject();
