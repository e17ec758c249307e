import { expect, test } from "vitest";
import { LoadWatch } from "../../src/engine/explore/late-controls.ts";

const [LOAD, TAB] = [{ action: { load: "/" } }, { action: { key: "Tab" } }];
const NEW_VIEW = { action: { key: "Enter" }, viewReplaced: true };

function after(...steps) {
  const watch = new LoadWatch();
  for (const [step, afterMs] of steps) watch.note(step, afterMs);
  return watch;
}

test("a control may come with the load, unless an earlier load went on for longer without it", () => {
  expect(after([LOAD, 0], [TAB, 9_000]).mayComeWithLoad(3_000)).toBe(true);
  const watch = after([LOAD, 0], [TAB, 9_000], [LOAD, 0]);
  expect([3_000, 8_000, 16_000].map((ms) => watch.mayComeWithLoad(ms))).toEqual([false, true, false]);
});

test("time spent in another view says nothing of what the load brings", () => {
  expect(after([LOAD, 0], [TAB, 500], [NEW_VIEW, 600], [TAB, 9_000], [LOAD, 0]).mayComeWithLoad(3_000)).toBe(true);
});
