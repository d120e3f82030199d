// Runs each journey in both browsers at once. Starting one is slow, so a file's tests share it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BROWSERS } from "./browsers.js";
import { Reader } from "./reader.js";
import { serveSites } from "./sites.js";

/** Returns `inEach(title, journey, names)`, which tests `journey(reader, t)` in each browser. */
export function useReaders() {
  const readers = new Map();
  let sites;
  before(async () => {
    sites = await serveSites();
  });
  after(async () => {
    await Promise.all([...readers.keys()].map(dismiss));
    sites?.close();
  });

  async function dismiss(name) {
    await readers.get(name).leave();
    readers.delete(name);
  }

  async function travel(name, journey, t) {
    const reader = readers.get(name) ?? new Reader(name, sites);
    const isNew = !readers.has(name);
    readers.set(name, reader);
    try {
      await (isNew ? reader.start({ isNew }) : reader.startOver());
      await journey(reader, t);
      // Firefox itself asks a strict site for an icon.
      const errors = reader.errors.filter(({ message }) => !message.includes("favicon"));
      assert.deepEqual(errors, []);
    } catch (error) {
      // What a failure leaves behind must not fail the next test too.
      await dismiss(name);
      throw error;
    }
  }

  return (title, journey, names = Object.keys(BROWSERS)) =>
    test(title, { concurrency: true }, (parent) =>
      Promise.all(names.map((name) => parent.test(name, (t) => travel(name, journey, t)))),
    );
}
