import { expect, test } from "vitest";
import { emptyFrontier } from "../../src/core/protocol/frontier.ts";
import { Schedule } from "../../src/node/schedule.ts";

const jobFor = (known = []) => ({ page: { url: "http://localhost/" }, task: { kind: "explore", known } });

/** Runs a page that needs this long, and tells what it was given. */
const runFor = (schedule: Schedule, needsMs: number, job = jobFor()) =>
  schedule.run(job, async ({ settings, task }) => ({
    seconds: settings.budgetMs / 1000,
    task,
    frontier: emptyFrontier(),
    result: {
      stats: {
        durationMs: Math.min(needsMs, settings.budgetMs),
        stoppedBecause: needsMs > settings.budgetMs ? "budget" : "complete",
      },
    },
  }));

test("pages share the ceiling evenly, and one that was cut short gets what the others left", async () => {
  const schedule = new Schedule(undefined, 3);
  const first = [await runFor(schedule, Infinity), await runFor(schedule, 20_000), await runFor(schedule, 20_000)];
  expect(first.map(({ seconds }) => seconds)).toEqual([120, 120, 220]);
  expect(schedule.secondTurns(first)).toEqual([first[0]]);
  expect((await runFor(schedule, Infinity)).seconds).toBe(200);
});

test("a budget is each page's own, and a baseline's replays come on top of it", async () => {
  const schedule = new Schedule(30_000, 2);
  const runs = [await runFor(schedule, Infinity), await runFor(schedule, 0, jobFor([{}, {}]))];
  expect(runs).toMatchObject([{ seconds: 30 }, { seconds: 40, task: { replayMs: 10_000 } }]);
  expect(schedule.secondTurns(runs)).toEqual([]);
});
