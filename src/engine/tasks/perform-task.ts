import { secretsOf, type Task } from "../../core/protocol/task.ts";
import { Audit, isAxeOn } from "../axe/audit.ts";
import type { RunContext } from "../driver/context.ts";
import type { Driver } from "../driver/driver.ts";
import { followScope } from "../session/arrival.ts";
import { CheckLog } from "../session/check-log.ts";
import { Session } from "../session/session.ts";
import { takeSnapshot } from "../snapshot/snapshot.ts";
import { browse } from "./browse.ts";
import { check } from "./check.ts";
import { explore } from "./explore.ts";
import { contextFor, performJourney } from "./journey.ts";
import { mapPage } from "./page-map.ts";
import { replayFindings } from "./replay.ts";
import { transcribe } from "./transcript.ts";

/** Does a task that presses keys, from its first load on. However it ends, the result has what was found. */
export async function performTask(task: Task, tab: Driver, context: RunContext): Promise<void> {
  if (task.kind === "transcript") return transcribe(tab, context, task.order);
  if (task.kind === "snapshot") return takeSnapshot(tab, context);
  const only =
    task.kind === "replay" ? new Set(task.findings.flatMap(({ id, formerIds = [] }) => [id, ...formerIds])) : undefined;
  const session = new Session(tab, task.kind === "journey" ? contextFor(task, context) : context, only);
  // Watch made the finding's id from names without the typed text, and a replay must do the same.
  if (task.kind === "replay") session.secrets.push(...secretsOf(task));
  const audit = isAxeOn(context.settings) ? new Audit(session) : undefined;
  const checkLog = new CheckLog(session);
  const finishMap = task.kind === "explore" && context.settings.screenshots ? mapPage(session) : undefined;
  const checkScope = followScope(session);
  try {
    if (task.kind === "explore") await explore(session, task, audit);
    if (task.kind === "check") await check(session, task.witness);
    if (task.kind === "journey") await performJourney(session, task, audit);
    if (task.kind === "browse") await browse(session);
    if (task.kind === "replay") await replayFindings(session, task.findings, task);
    else checkScope();
  } finally {
    session.finish();
    audit?.finish();
    checkLog.finish();
    finishMap?.();
  }
}
