import { LONGEST_DELAY_MS } from "../core/protocol/longest-delay.ts";
import type { Task } from "../core/protocol/task.ts";
import type { RunContext } from "../engine/driver/context.ts";
import { RunEnd } from "../engine/driver/run-end.ts";
import { settlesWithin, unlessAborted } from "../engine/driver/waiting.ts";
import { performTask } from "../engine/tasks/perform-task.ts";
import { DebuggerTab } from "./driver/debugger-tab.ts";
import { takeRecordings } from "./lent-recordings.ts";
import { PAGE_SCRIPTS } from "./page-scripts.ts";

/** A task ends itself at the budget. One that has not by this much later is stuck. */
const BUDGET_GRACE_MS = 3_000;
/** An aborted task gets this long to bring its result up to date. It may be waiting on a hung page. */
const WIND_DOWN_MS = 500;

/** Does a task under the debugger, and leaves the tab clean however it ends. */
export async function driveTab(task: Task, context: RunContext, end: (reason: RunEnd) => void): Promise<void> {
  const { tabId, url, signal, settings, result } = context;
  const tab = await DebuggerTab.attach({
    tabId,
    url,
    settings: { ...settings, recordings: takeRecordings(tabId) },
    bypassesCache: task.kind === "replay",
    pageScripts: PAGE_SCRIPTS,
    result,
    signal,
    end,
  });
  const backstop = setTimeout(
    () => end(tab.explainOverrun()),
    Math.min(settings.budgetMs + BUDGET_GRACE_MS, LONGEST_DELAY_MS),
  );
  const work = async (): Promise<void> => {
    await tab.prepare();
    result.viewport = await tab.viewport();
    await performTask(task, tab, context);
    if (task.kind !== "replay" || task.pace === "fast") return;
    // Whoever watched the replay can inspect the fault. The guards stay up meanwhile.
    await tab.returnFocus();
    context.emit({ type: "paused" });
    await context.advanced();
  };
  const working = work();
  try {
    await unlessAborted(working, signal);
  } catch (error) {
    const cause = await tab.causeOf(error);
    // A run that tested nothing is never green.
    const testedNothing = cause instanceof RunEnd && cause.because === "budget" && result.stats.steps === 0;
    throw testedNothing
      ? new RunEnd("error", "The time ran out before the page could be read. Raise the budget.")
      : cause;
  } finally {
    clearTimeout(backstop);
    await settlesWithin(WIND_DOWN_MS, working);
    await tab.release();
  }
}
