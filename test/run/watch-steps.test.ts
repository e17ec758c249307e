import { expect, test } from "vitest";
import { newActionOf, reduce, type StepEvent, type Steps } from "../../src/engine/watch/steps.ts";

const seen = (focus: number) => ({ nodes: [], removed: [], events: [], effects: [], focus: { node: focus } });
const report = (frame: string, focus: number, wait: string, more = {}) =>
  ({
    type: "report",
    frame,
    start: { action: { key: "Tab" } },
    seen: seen(focus),
    waited: { wait },
    ...more,
  }) as StepEvent;
const after = (...events: StepEvent[]) => events.reduce<Steps>(reduce, {});
const CLOSE = { type: "close" } as const;

test("only the frame that had the key says how long the page has waited", () => {
  const first = report("top", 1, "quick");
  expect(after(first, report("inner", 2, "patient")).open.observation).toMatchObject({
    wait: "quick",
    focus: { node: 2 },
  });
  expect(after(first, report("top", 1, "patient")).open.observation.wait).toBe("patient");
});

test("a step keeps its focus when another frame's report shows a later key's", () => {
  const { open } = after(report("top", 1, "quick"), report("inner", 2, "quick", { overtaken: true }));
  expect(open.observation.focus.node).toBe(1);
});

test("an overtaken key is inconclusive, and so is the next one, but not the third", () => {
  const events = [report("top", 1, "quick", { overtaken: true })];
  expect(after(...events).open.observation).toMatchObject({ wait: "interrupted", rested: undefined });
  events.push(CLOSE, report("inner", 2, "quick"), report("inner", 2, "patient"));
  expect(after(...events).open.observation).toMatchObject({ wait: "interrupted", rested: true });
  events.push(CLOSE, report("inner", 3, "quick"));
  expect(after(...events).open.observation.wait).toBe("quick");
});

test("a change in an idle frame begins no step while a key's is open in another", () => {
  const change = { action: { wait: true as const }, final: true, cutOff: false, begunAt: 0, typed: [] };
  expect(newActionOf(after(report("top", 1, "quick")), change, "inner")).toBeUndefined();
  expect(newActionOf({}, change, "inner")).toEqual({ wait: true });
});
