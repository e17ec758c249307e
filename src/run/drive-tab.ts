import { DebuggerTab } from "../browser/debugger-tab.ts";
import { RunEnd } from "../browser/run-end.ts";
import { unlessAborted } from "../browser/waiting.ts";
import type { RunContext } from "./context.ts";
import { PAGE_SCRIPTS } from "./page-scripts.ts";
import { performTask } from "./perform-task.ts";
import type { Task } from "./task.ts";

/** A task ends itself at the budget. One that has not by this much later is stuck. */
const BUDGET_GRACE_MS = 3_000;

export async function driveTab(task: Task, context: RunContext, end: (reason: RunEnd) => void): Promise<void> {
  const { tabId, url, signal, settings, result } = context;
  const tab = await DebuggerTab.attach({ tabId, url, pageScripts: PAGE_SCRIPTS, signal, end });
  const backstop = setTimeout(
    () => end(new RunEnd("budget", "The time ran out.")),
    settings.budgetMs + BUDGET_GRACE_MS,
  );
  try {
    await tab.prepare();
    result.viewport = await tab.viewport();
    await unlessAborted(performTask(task, tab, context), signal);
  } finally {
    clearTimeout(backstop);
    await tab.release();
  }
}
