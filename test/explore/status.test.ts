import { expect, test } from "vitest";
import { statusAfter } from "../../src/engine/session/status.ts";

test.each([
  ["unproved", "seen-once"],
  ["unproved proved", "confirmed"],
  ["proved unproved", "confirmed"],
  ["proved cleared", "withdrawn"],
  ["cleared proved", "withdrawn"],
])("a suspicion that is %s ends as %s", (outcomes, status) => {
  expect(outcomes.split(" ").reduce(statusAfter, "suspected")).toBe(status);
});
