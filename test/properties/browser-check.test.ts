import { Map as PersistentMap } from "immutable";
import { expect, test } from "vitest";
import { checkAgainstBrowser } from "../../src/core/properties/browser-check.ts";
import { NO_PAGE } from "../../src/core/trace/state.ts";

function check(atom: string, theirs?: object, node = {}, more = {}) {
  const target = { id: 1, children: [], tag: "x-button", role: "button", name: "", states: {}, ...node };
  const formula = [{ text: `${atom}(element)`, failed: true }];
  const fault = { tier: "violation", message: "It failed.", target, formula, age: 0, invariant: true, ...more };
  const state = { ...NO_PAGE, nodes: PersistentMap([[1, target]]) };
  return checkAgainstBrowser(fault, state, theirs && { role: "button", name: "", ignored: false, ...theirs });
}

test("a fault stands where the browser agrees, or cannot be asked", () => {
  expect(check("named", {})).toMatchObject({ tier: "violation", message: "It failed." });
  expect(check("named")).toMatchObject({ tier: "violation" });
});

test("a name that only the browser finds disproves a missing name, unless it is an icon font's glyph", () => {
  expect(check("named", { name: "Close" })).toBeUndefined();
  expect(check("named", { name: "\ue5cd " })).toMatchObject({ tier: "violation" });
  expect(check("tabReachable", { name: "Close" })).toMatchObject({ tier: "violation" });
});

test("another role or exposure lowers a fault to review, and the message says so", () => {
  expect(check("acted", { role: "link" })).toMatchObject({
    tier: "review",
    message: expect.stringMatching(/role link/),
  });
  expect(check("named", { ignored: true }).message).toMatch(/does not expose/);
  expect(check("exposed", {}, { hides: "aria-hidden" })).toMatchObject({ tier: "review" });
});

test("a hidden control that an experiment has clicked is exposed by the click, which proves nothing", () => {
  expect(check("exposed", {}, { hides: "aria-hidden" }, { age: 2 })).toMatchObject({ tier: "violation" });
});

test("an anchor with no address is out of reach, though the browser calls it a link", () => {
  expect(check("acted", { role: "link" }, { tag: "a", role: "generic" })).toMatchObject({ tier: "violation" });
});
