import type { DrivenTab } from "../browser/driven-tab.ts";
import type { RunContext } from "./context.ts";
import type { Task } from "./task.ts";

/** Does a task that presses keys, from its first load on. */
export async function performTask(task: Task, tab: DrivenTab, context: RunContext): Promise<void> {
  if (task.kind !== "check") throw new Error(`"${task.kind}" is not built yet.`);
  tab.navigation = "follow";
  if (!context.settings.fromHere) context.result.finalUrl = await tab.load();
  for (const action of task.witness) {
    if ("key" in action) await tab.press(action.key);
    if ("text" in action) await tab.type(action.text);
    await tab.arrived();
    context.result.stats.steps++;
  }
}
