import assert from "node:assert/strict";

/** Asserts that a number, or each number named in `expected`, is within `tolerance`. */
export function near(actual, expected, tolerance = 1e-9, name = "value") {
  if (typeof expected === "number") {
    const message = `${name} is ${actual}, not within ${tolerance} of ${expected}`;
    assert.ok(Math.abs(actual - expected) <= tolerance, message);
    return;
  }
  for (const [key, value] of Object.entries(expected)) near(actual[key], value, tolerance, key);
}
