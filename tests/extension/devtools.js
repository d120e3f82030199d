// Evaluates in an extension's pages in Firefox. WebDriver does not list those, so this speaks the
// protocol of its developer tools: JSON packets, each after its length and a colon.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { until } from "./until.js";

function readPackets(socket, listener) {
  let bytes = Buffer.alloc(0);
  socket.on("data", (more) => {
    bytes = Buffer.concat([bytes, more]);
    for (let start = bytes.indexOf(":") + 1; start > 0; start = bytes.indexOf(":") + 1) {
      const end = start + Number.parseInt(bytes.subarray(0, start), 10);
      if (bytes.length < end) return;
      listener(JSON.parse(bytes.subarray(start, end)));
      bytes = bytes.subarray(end);
    }
  });
}

/** `path` is the socket that Firefox was given with --start-debugger-server. */
export async function inspectExtension(path, id) {
  const socket = await until(async () => {
    const attempt = connect(path);
    await once(attempt, "connect");
    return attempt;
  });
  socket.on("error", () => {}); // as the browser quits
  const packets = [];
  /** The console of each open page. */
  const consoles = new Map();
  const isOpen = (console) => [...consoles.values()].includes(console);
  readPackets(socket, (packet) => {
    const { type, target } = packet;
    if (type === "target-available-form") consoles.set(target.actor, target.consoleActor);
    else if (type === "target-destroyed-form") consoles.delete(target.actor);
    else packets.push(packet);
  });

  /** A page that closes never answers, so the wait for one ends with its `console`. */
  async function receive(isWanted, console) {
    const packet = await until(() => {
      const index = packets.findIndex(isWanted);
      if (index >= 0) return packets.splice(index, 1)[0];
      assert.ok(console && !isOpen(console), "Firefox does not answer");
    });
    return packet ?? assert.fail("The page has closed");
  }

  async function request(to, type, details, console) {
    const text = JSON.stringify({ to, type, ...details });
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const reply = await receive((packet) => packet.from === to && !packet.type, console);
    if (reply.error) throw new Error(`${type}: ${reply.error} ${reply.message}`);
    return reply;
  }

  async function evaluate(console, expression) {
    const text = `(async () => JSON.stringify({ value: await ${expression} }))()
      .catch((error) => JSON.stringify({ error: String(error) }))`;
    const ask = (to, type, details) => request(to, type, details, console);
    const { resultID } = await ask(console, "evaluateJSAsync", { text, mapped: { await: true } });
    const { result } = await receive((packet) => packet.resultID === resultID, console);
    const whole = { start: 0, end: result.length };
    const isLong = result.type === "longString";
    const json = isLong ? (await ask(result.actor, "substring", whole)).substring : result;
    const { value, error } = JSON.parse(json);
    if (error) throw new Error(error);
    return value;
  }

  await receive((greeting) => greeting.applicationType);
  const { actor: addon } = await until(async () => {
    const { addons } = await request("root", "listAddons");
    return addons.find((each) => each.id === id) ?? assert.fail("It is not installed");
  });
  const watcher = await request(addon, "getWatcher", { isServerTargetSwitchingEnabled: true });
  await request(watcher.actor, "watchTargets", { targetType: "frame" });

  /** Resolves to a function that evaluates an expression in the open page of that name. */
  return async function find(name) {
    for (const console of [...consoles.values()].reverse()) {
      if ((await evaluate(console, "location.pathname")) !== `/${name}`) continue;
      return (expression) => evaluate(console, expression);
    }
    throw new Error(`${name} is not open`);
  };
}
