// npm run proxy. Runs web/proxy.js under Node, at HOST and PORT.
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { createProxy } from "../proxy.js";

const host = process.env.HOST || "127.0.0.1";
const port = Number(process.env.PORT || 8787);

/** @param {Error} error */
function fail({ message }) {
  console.error(`The proxy cannot start: ${message}`);
  process.exit(2);
}

/** @param {import("node:http").IncomingMessage} incoming */
function requestOf(incoming) {
  const { method } = incoming;
  const headers = /** @type {Record<string, string>} */ (incoming.headers);
  const body = method === "POST" ? Readable.toWeb(incoming) : null;
  // The proxy answers at every path.
  const init = /** @type {RequestInit} */ ({ method, headers, body, duplex: "half" });
  return new Request("http://localhost/", init);
}

try {
  const proxy = createProxy(process.env);
  const server = createServer(async (incoming, outgoing) => {
    try {
      const response = await proxy(requestOf(incoming));
      const body = Buffer.from(await response.arrayBuffer());
      outgoing.writeHead(response.status, [...response.headers].flat()).end(body);
    } catch {
      outgoing.destroy(); // The visitor's connection broke off.
    }
  });
  server.on("error", fail).listen(port, host, () => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`Bunce's proxy is at http://${host}:${port}/ (Ctrl+C stops it)`);
  });
} catch (error) {
  fail(/** @type {Error} */ (error));
}
