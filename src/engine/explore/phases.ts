/** A guided exploration, in its order: the keyboard search, the conditions, and then shorter witnesses. */

import type { Frontier } from "../../core/protocol/frontier.ts";
import { RunEnd } from "../driver/run-end.ts";
import type { Session } from "../session/session.ts";
import { ConditionSearch } from "./condition-search.ts";
import { planVisits } from "./condition-visits.ts";
import type { Guided } from "./guided.ts";

/** A keyboard search that will not finish leaves this much of the budget to the conditions. */
const RESERVE = { share: 0.1, mostMs: 15_000 };

/** Begins on a page that has just been loaded. A page that cannot be reloaded gets no conditions. */
export async function runPhases(session: Session, frontier: Frontier, guided: Guided): Promise<void> {
  const { recorder, context, findingLog } = session;
  const { confirmer } = guided;
  const hasConditions = session.canReload && recorder.properties.some(({ condition }) => condition);
  const conditions = hasConditions ? new ConditionSearch(session, frontier, confirmer) : undefined;
  const reserveMs = conditions ? Math.min(context.settings.budgetMs * RESERVE.share, RESERVE.mostMs) : 0;
  const stopPlanning = conditions && planVisits(session, frontier);
  let searchSteps: number | undefined;
  try {
    const isComplete = await guided.run(reserveMs).finally(stopPlanning);
    searchSteps = findingLog.searchSteps;
    // What is left of the time is the conditions' own.
    if (!isComplete) confirmer.giveUp();
    const leftBySearch = new Set(confirmer.open);
    await conditions?.run();
    await confirmer.tidyUp();
    if (!isComplete) throw new RunEnd("budget", "The time ran out.");
    if (confirmer.open.every((each) => leftBySearch.has(each)))
      for (const name of conditions?.finished ?? []) session.conditions.finished.add(name);
  } finally {
    confirmer.giveUp();
    findingLog.searchSteps = searchSteps ?? findingLog.searchSteps;
  }
}
