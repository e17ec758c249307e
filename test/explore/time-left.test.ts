import { expect, test } from "vitest";
import { isTimeToConfirm } from "../../src/engine/explore/time-left.ts";

const LATE = { budgetMs: 100, leftMs: 20, trialsMs: 500, replaysMs: 25 };

test.each([
  ["the trials will not fit, and the replays need all that is left", {}, true],
  ["the replays need less than is left", { replaysMs: 15 }, false],
  ["the trials may yet fit", { trialsMs: 40 }, false],
  ["most of the budget is left, however many replays wait", { leftMs: 60, replaysMs: 900 }, false],
  ["the time is up", { leftMs: 0 }, false],
])("whether to stop searching when %s", (_, estimates, expected) => {
  expect(isTimeToConfirm({ ...LATE, ...estimates })).toBe(expected);
});
