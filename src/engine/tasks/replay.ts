/** Replays findings' witnesses, and says of each whether it still fails. */

import type { Finding } from "../../core/findings/finding.ts";
import { idsOf } from "../../core/findings/gate/reach.ts";
import { whyNotReplayable } from "../../core/findings/replayable.ts";
import type { ReplayOutcome } from "../../core/findings/result.ts";
import { allowsSomeWrites } from "../../core/guard/write-policy.ts";
import { tabStops } from "../../core/model/focus.ts";
import { activationOf } from "../../core/model/keys.ts";
import { type Action, aimOf, describeAction, isTab, keyOf, type Locator, probeOf } from "../../core/trace/action.ts";
import { capitalise, describe, quote, roleInWords } from "../../core/trace/describe.ts";
import { locate } from "../../core/trace/locate.ts";
import { hasInnerStops } from "../../core/trace/roles.ts";
import { focused } from "../../core/trace/state.ts";
import { pause } from "../driver/waiting.ts";
import { awaitPage } from "../explore/arrivals.ts";
import { isAllowed } from "../explore/caution.ts";
import { FollowUps } from "../explore/follow-up.ts";
import { INNER_STOPS, lap, reach } from "../explore/reach.ts";
import { shorten } from "../explore/shrink.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { counterpart, faultShown, type ReplayVerdict, unreachable, verdictOf } from "./replay-verdict.ts";
import { listenToScreenReader } from "./screen-reader.ts";

export interface ReplayOptions {
  pace: "fast" | "watchable" | "step";
  shrink: boolean;
  screenReader?: "orca";
  /** Of the other findings of their run. */
  otherIds?: string[];
}

interface Pass extends Pick<ReplayOptions, "pace"> {
  knownIds: ReadonlySet<string>;
  /** A key that is no Tab waits for the work that the step before it began. */
  isUnhurried?: boolean;
}

const WATCHABLE_PAUSE_MS = 700;

/** A control that a step names may come this long after the load. */
const LATE_CONTROL_MS = 5_000;

/** Tab takes one press to leave the page, and one to come back. */
const OUTER_STOPS = 2;

/** By real keys. Resolves to whether focus is on the control, or on what a repair has made of it. */
async function goTo(session: Session, named: Locator): Promise<boolean> {
  const place = counterpart(session.state, named);
  return place !== undefined && reach(session, place);
}

/** The check that this step set off has no verdict yet. */
const isStillOpen = ({ recorder, trail }: Session, property: string, trigger: JudgedStep): boolean =>
  recorder.monitors.pending.some((each) => each.property.id === property && trail.at(-1 - each.age) === trigger);

/**
 * A witness that ends on Tabs may now need more of them: the page has gained a stop, or the browser takes one for its own
 * toolbar. So they go on, for one lap at most. A repair may have minded only that direction, so a lap the other way follows.
 */
async function tabOn(session: Session, last: Action, isUndecided: () => boolean): Promise<void> {
  const stops = tabStops(session.state).map((stop) => (hasInnerStops(stop) ? INNER_STOPS : 1));
  const keysOfLap = stops.reduce((sum, count) => sum + count, OUTER_STOPS);
  for (const key of keyOf(last) === "Tab" ? ["Tab", "Shift+Tab"] : ["Shift+Tab", "Tab"])
    for (let keys = keysOfLap; keys > 0 && isUndecided(); keys--) await session.press(key);
}

/** The step expanded or collapsed the finding's own control, which still has focus. A repair may have minded only that way. */
function mayToggleBack({ state, trail, context }: Session, { target }: Finding, judged: JudgedStep): boolean {
  if (allowsSomeWrites(context.settings) || !isAllowed(judged.step.action, state, context.settings)) return false;
  const control = activationOf(judged.step)?.control;
  const isOwn = control?.states.expanded !== undefined && control.signature === target.locator?.signature;
  return isOwn && state.focus?.node === control.id && trail.at(-1) === judged && !judged.writes;
}

async function replayOne(
  session: Session,
  finding: Finding,
  { pace, knownIds, isUnhurried }: Pass,
): Promise<ReplayVerdict> {
  const reason = whyNotReplayable(finding);
  if (reason) return { status: "unreachable", reason };
  const { witness, route, trigger = witness.length - 1 } = finding;
  // One load shows all the faults of the loaded page.
  const seen = session.findingLog.get(finding.id)?.finding;
  if (witness.length === 0 && seen?.confirmation === "loaded") return { status: "still-fails" };
  // A witness from Watch or `check` may go from page to page.
  const navigation = finding.property.endsWith("keeps-context") ? "hold" : "follow";
  await session.load({ mode: "check", navigation, sought: finding.property });
  let triggered: JudgedStep | undefined;
  let wasHasty = false;
  for (const [index, action] of witness.entries()) {
    if (pace === "step") session.context.emit({ type: "paused", next: describeAction(action) });
    if (pace !== "fast") await (pace === "step" ? session.context.advanced() : pause(WATCHABLE_PAUSE_MS));
    // A repair may add or remove Tab stops on the way, so focus is checked where a key does more than move it.
    const needsPlace = index <= trigger && (index === trigger || !isTab(action)) && !("probe" in action);
    const expected = needsPlace || probeOf(action, "focus-pixels") ? route?.[index] : undefined;
    const needed = expected ?? aimOf(action);
    if (needed) await awaitPage(session, (state) => counterpart(state, needed) !== undefined, LATE_CONTROL_MS);
    if (expected && !(await goTo(session, expected))) {
      return unreachable(
        index,
        `Focus should be on ${roleInWords(expected.role)} ${quote(expected.name)}, and is on ${describe(focused(session.state))}.`,
      );
    }
    const aim = aimOf(action);
    const aimed = aim && counterpart(session.state, aim);
    if (aim && !aimed)
      return unreachable(index, `${capitalise(roleInWords(aim.role))} ${quote(aim.name)} is not in the page.`);
    const next =
      "probe" in action && aimed
        ? { probe: { ...action.probe, target: aimed } }
        : "pointer" in action || "condition" in action
          ? { ...action, target: aimed }
          : action;
    const dwells = !isTab(witness[index + 1] ?? action);
    const judged = await session.act(next, {
      patient: index === trigger || (isUnhurried && dwells),
      picture: index === trigger,
      dwell: () => dwells,
    });
    if (index === trigger) triggered = judged;
    wasHasty ||= index < trigger && dwells && judged.step.observation.pending === true;
  }
  const owner = session.recorder.properties.find(({ id }) => id === finding.property);
  const shown = (): Suspicion | undefined => faultShown(session, finding, triggered, knownIds);
  // A new stop just before the target has taken the last Tab.
  const { locator } = finding.target;
  const endsOnTab = trigger === witness.length - 1 && witness[trigger] && isTab(witness[trigger]);
  if (!shown() && endsOnTab && locator && !owner?.experiment?.walk && locate(session.state, locator)?.tabbable)
    await goTo(session, locator);
  const last = witness.at(-1);
  if (triggered && last && isTab(last) && trigger < witness.length - 1)
    await tabOn(session, last, () => !shown() && isStillOpen(session, finding.property, triggered));
  if (!shown() && owner?.experiment?.walk === "ring") await lap(session);
  if (!shown()) await new FollowUps(session).pursue((pending) => pending.property === owner);
  if (!shown() && triggered && mayToggleBack(session, finding, triggered))
    await session.act(triggered.step.action, { patient: true });
  const failing = shown();
  if (failing) {
    if (failing.fault.id !== finding.id) session.findingLog.rename(failing, idsOf(finding));
    return { status: "still-fails" };
  }
  const verdict = await verdictOf(session, finding, triggered);
  // The page may have become slower, so that a key came before what it was meant for.
  const mayRepeat = session.canReload && !allowsSomeWrites(session.context.settings);
  if (verdict.status !== "fixed" || !wasHasty || isUnhurried || !mayRepeat) return verdict;
  const second = await replayOne(session, finding, { pace: "fast", knownIds, isUnhurried: true });
  return second.status === "still-fails" ? second : verdict;
}

export async function replayFindings(session: Session, findings: Finding[], options: ReplayOptions): Promise<void> {
  const { result } = session.context;
  const outcomes = findings.map(
    ({ id }): ReplayOutcome => ({
      findingId: id,
      status: "unreachable",
      reason: "The run ended before it was replayed.",
    }),
  );
  result.replays = outcomes;
  const takeSteps = options.screenReader && listenToScreenReader(session);
  const knownIds = new Set([...findings.flatMap(idsOf), ...(options.otherIds ?? [])]);
  for (const [i, finding] of findings.entries()) {
    session.recorder.activity = `Replaying ${finding.property}`;
    const verdict = await replayOne(session, finding, { pace: options.pace, knownIds });
    outcomes[i] = { findingId: finding.id, ...verdict, ...(takeSteps && { steps: takeSteps() }) };
    const failing =
      outcomes[i]?.status === "still-fails"
        ? session.findingLog.all.find((entry) => entry.finding && idsOf(entry.finding).includes(finding.id))
        : undefined;
    if (options.shrink && session.canReload && failing && failing.trail.length > 1) await shorten(session, failing);
  }
}
