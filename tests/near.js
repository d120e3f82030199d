import assert from "node:assert/strict";

/** Asserts that a number, or each number named in `expected`, is within `tolerance`. */
export function near(actual, expected, tolerance = 1e-9, name = "the value") {
  if (typeof expected === "object") {
    for (const [key, value] of Object.entries(expected)) near(actual[key], value, tolerance, key);
  } else if (!(Math.abs(actual - expected) <= tolerance)) {
    assert.fail(`${name} is ${actual}, not within ${tolerance} of ${expected}`);
  }
}
