/** Replays findings' witnesses, and says of each whether it still fails. */

import type { Finding } from "../../core/findings/finding.ts";
import { whyNotReplayable } from "../../core/findings/replayable.ts";
import type { ReplayOutcome } from "../../core/findings/result.ts";
import { mayAct } from "../../core/model/feedback.ts";
import { aimOf, describeAction, isTab, type Locator } from "../../core/trace/action.ts";
import { capitalise, describe, quote, roleInWords } from "../../core/trace/describe.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import { labelOf, locate, locatorOf } from "../../core/trace/locate.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { allNodes } from "../../core/trace/tree.ts";
import { isRuleOn } from "../axe/audit.ts";
import { pause } from "../driver/waiting.ts";
import { lap, shorten } from "../explore/confirm.ts";
import { FollowUps } from "../explore/follow-up.ts";
import { isAt, reach } from "../explore/reach.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";

export interface ReplayOptions {
  pace: "fast" | "watchable" | "step";
  shrink: boolean;
}

const WATCHABLE_PAUSE_MS = 700;

/** A repair may give an element a name, a role or another wrapper, and so a new signature. */
function counterpart(state: State, locator: Locator): Locator | undefined {
  if (locate(state, locator)) return locator;
  const name = withoutNumbers(locator.name);
  const alike = allNodes(state).filter((node) =>
    name === "" ? node.role === locator.role && node.place === locator.place : withoutNumbers(labelOf(node)) === name,
  );
  const best = [alike.filter(({ role }) => role === locator.role), alike.filter(({ focusable }) => focusable)].find(
    (nodes) => nodes.length > 0,
  );
  const node = best?.[locator.index] ?? best?.[0];
  return node && locatorOf(state, node);
}

const unreachable = (index: number, reason: string): Omit<ReplayOutcome, "findingId"> => ({
  status: "unreachable",
  step: index + 1,
  reason,
});

async function replayOne(
  session: Session,
  finding: Finding,
  { pace }: ReplayOptions,
): Promise<Omit<ReplayOutcome, "findingId">> {
  const reason = whyNotReplayable(finding);
  if (reason) return { status: "unreachable", reason };
  const { witness, route, trigger = witness.length - 1, target } = finding;
  const ids = [finding.id, ...(finding.formerIds ?? [])];
  const fails = (): boolean =>
    ids.some(
      (id) =>
        session.trail.some(({ faults }) => faults.some((fault) => fault.id === id)) &&
        session.findingLog.get(id)?.status !== "withdrawn",
    );
  // One load shows all the faults of the loaded page.
  const seen = session.findingLog.get(finding.id)?.finding;
  if (witness.length === 0 && seen?.confirmation === "loaded") return { status: "still-fails" };
  // A witness from Watch or `check` may go from page to page.
  const navigation = finding.property.endsWith("keeps-context") ? "hold" : "follow";
  await session.load({ mode: "check", navigation, sought: finding.property });
  const judgedSteps = session.trail;
  let triggered: JudgedStep | undefined;
  for (const [index, action] of witness.entries()) {
    if (pace === "step") session.context.emit({ type: "paused", next: describeAction(action) });
    if (pace !== "fast") await (pace === "step" ? session.context.advanced() : pause(WATCHABLE_PAUSE_MS));
    // A repair may add or remove Tab stops on the way, so focus is checked where a key does more than move it.
    const expected =
      index <= trigger && (index === trigger || !isTab(action)) && !("probe" in action) ? route?.[index] : undefined;
    const place = expected && counterpart(session.state, expected);
    if (expected && !(place && (isAt(session.state, place) || (await reach(session, place))))) {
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
        : "pointer" in action
          ? { ...action, target: aimed }
          : action;
    const judged = await session.act(next, {
      patient: index === trigger,
      picture: index === trigger,
      dwell: () => !isTab(witness[index + 1] ?? action),
    });
    if (index === trigger) triggered = judged;
  }
  const owner = session.recorder.properties.find(({ id }) => id === finding.property);
  if (!fails() && owner?.needsWalk === "ring") await lap(session);
  if (!fails()) await new FollowUps(session).pursue((pending) => pending.property === owner);
  if (fails()) return { status: "still-fails" };

  const last = witness.length - 1;
  const verdicts = (triggered ? judgedSteps.slice(judgedSteps.indexOf(triggered)) : judgedSteps)
    .flatMap((judged) => judged.verdicts)
    .filter(({ property: id }) => id === finding.property);
  if (!isRuleOn(session.context, finding.property)) {
    return unreachable(last, `The rule ${finding.property} is not on in this run.`);
  }
  if (triggered?.step.observation.effects.some(({ kind }) => kind === "blocked-write"))
    return unreachable(trigger, "The guards held back a write that this key needs.");
  const isThere =
    !target.locator ||
    target.role === "document" ||
    judgedSteps.some(({ step }) => counterpart(step.after, target.locator as Locator));
  if (verdicts.some(({ verdict }) => verdict === "holds") && (isThere || triggered)) return { status: "fixed" };
  const didSomething = triggered
    ? isTab(triggered.step.action) || "probe" in triggered.step.action || mayAct(triggered.step)
    : isThere;
  return didSomething
    ? { status: "fixed" }
    : unreachable(
        last,
        triggered
          ? "The key no longer does anything."
          : `${capitalise(roleInWords(target.role))} ${quote(target.name)} is not in the page.`,
      );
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
  for (const [i, finding] of findings.entries()) {
    session.recorder.activity = `Replaying ${finding.property}`;
    outcomes[i] = { findingId: finding.id, ...(await replayOne(session, finding, options)) };
    const failing = outcomes[i]?.status === "still-fails" ? session.findingLog.get(finding.id) : undefined;
    if (options.shrink && session.canReload && failing && failing.trail.length > 1) await shorten(session, failing);
  }
}
