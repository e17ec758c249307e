/** What a replay shows, once its keys have been pressed. "Fixed" needs the same check on the same element. */

import type { Finding } from "../../core/findings/finding.ts";
import { isAxeRule } from "../../core/findings/gate/modes.ts";
import { idsOf } from "../../core/findings/gate/reach.ts";
import type { ReplayOutcome } from "../../core/findings/result.ts";
import { hasSideEffect, mayAct, surelyActs } from "../../core/model/effect.ts";
import type { Fault } from "../../core/properties/monitors.ts";
import { isTab, type Locator, probeOf } from "../../core/trace/action.ts";
import { capitalise, quote, roleInWords } from "../../core/trace/describe.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import { fromTemplate, locate, locatorOf, storedLabelOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { allNodes, contains } from "../../core/trace/tree.ts";
import { isRuleOn } from "../axe/audit.ts";
import { operates } from "../explore/prerequisites.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";

export type ReplayVerdict = Omit<ReplayOutcome, "findingId">;

export const unreachable = (index: number, reason: string): ReplayVerdict => ({
  status: "unreachable",
  step: index + 1,
  reason,
});

/** A repair may give an element a name, a role or another wrapper, and so a new signature. */
export function counterpart(state: State, locator: Locator): Locator | undefined {
  if (locate(state, locator)) return locator;
  const name = withoutNumbers(locator.name);
  const alike = allNodes(state).filter((node) =>
    name === ""
      ? node.role === locator.role && node.place === locator.place
      : withoutNumbers(storedLabelOf(node)) === name,
  );
  const best = [alike.filter(({ role }) => role === locator.role), alike.filter(({ focusable }) => focusable)].find(
    (nodes) => nodes.length > 0,
  );
  const node = best?.[locator.index] ?? best?.[0];
  return node && locatorOf(state, node);
}

/** The key was pressed on the element or moved focus to it, or the element is a layer that the key met. */
const isConcerned = ({ before, after }: Transition, { id }: NodeFacts): boolean =>
  [before, after].some((state) => state.focus?.node === id || state.layers.some(({ node }) => node === id));

interface Shown {
  fault: Fault;
  entry: Suspicion;
  /** The step that showed it, and the one that set it off. */
  judged: JudgedStep;
  trigger: JudgedStep | undefined;
}

/** The faults of the finding's property that the replay has shown. */
const faultsLike = ({ trail, findingLog }: Session, { id, property }: Finding): Shown[] =>
  trail.flatMap((judged, index) =>
    judged.faults.flatMap((fault) => {
      const entry = fault.property === property || fault.id === id ? findingLog.get(fault.id) : undefined;
      // A fault of axe-core that has yielded to a property's is still there.
      const stands = entry && (entry.status !== "withdrawn" || isAxeRule(fault.property));
      return stands ? [{ fault, entry, judged, trigger: trail[index - fault.age] }] : [];
    }),
  );

/**
 * A new wrapper gives an element another signature, and may take over the old one. The locator of what the trace does not
 * hold is that of an ancestor. So the element is one of its role and name, at or inside what its locator leads to.
 */
function isOnMovedElement({ target }: Finding, { fault, entry, judged: { step } }: Shown): boolean {
  const { id, role } = fault.target;
  const isAlike = target.name ? storedLabelOf(fault.target) === target.name : entry.markup?.html === target.html;
  const isInPlace = (state: State): boolean => {
    const place = target.locator && counterpart(state, target.locator);
    return contains(state, place && locate(state, place)?.id, id);
  };
  return role === target.role && isAlike && [step.after, step.before].some(isInPlace);
}

/**
 * The log's entry for the finding's fault, if the replay has shown it. Its element may have another name or place by now.
 * `knownIds` are those of all the findings that were stored with it.
 */
export function faultShown(
  session: Session,
  finding: Finding,
  triggered: JudgedStep | undefined,
  knownIds: ReadonlySet<string>,
): Suspicion | undefined {
  const { target, tier, confirmation } = finding;
  const shown = faultsLike(session, finding);
  const hasTier = ({ fault }: Shown): boolean => fault.tier === tier || confirmation === "seen-once";
  const same =
    shown.find(({ fault }) => idsOf(finding).includes(fault.id)) ??
    shown.find((each) => hasTier(each) && !knownIds.has(each.fault.id) && isOnMovedElement(finding, each));
  const isNameUnchanged = ({ step }: JudgedStep): boolean =>
    fromTemplate(step.after, target.locator?.signature ?? "").length > 0;
  if (same || session.trail.some(isNameUnchanged)) return same?.entry;
  const isSetOff = ({ invariant, target: node }: Fault, { step }: JudgedStep): boolean => {
    // After a Tab, focus may be on a different element altogether.
    const isLike = node.role === target.role && node.place === (finding.occurrences?.place ?? node.place);
    return (!invariant || isConcerned(step, node)) && (isLike || !(invariant || isTab(step.action)));
  };
  return shown
    .filter(hasTier)
    .find(
      ({ fault, entry, trigger }) =>
        [entry.selector, entry.earlierSelector].includes(target.selector) ||
        (triggered && trigger === triggered && isSetOff(fault, triggered)),
    )?.entry;
}

const isUndelivered = ({ step: { action, observation } }: JudgedStep): boolean =>
  (probeOf(action, "click") ?? probeOf(action, "hover")) !== undefined && !observation.probe;

const SEEN_ONCE = "It was seen only once, so these keys may never have shown it.";

/** For a replay that has not shown the fault. `triggered` is the step that used to set it off. */
export async function verdictOf(session: Session, finding: Finding, triggered?: JudgedStep): Promise<ReplayVerdict> {
  const { trail, context, tab } = session;
  const { property, witness, target } = finding;
  const { locator } = target;
  const last = witness.length - 1;
  const subject = `${capitalise(roleInWords(target.role))} ${quote(target.name)}`;
  if (!isRuleOn(context, property)) return unreachable(last, `The rule ${property} is not on in this run.`);
  if (triggered && hasSideEffect(triggered.step, "blocked-write"))
    return unreachable(finding.trigger ?? last, "The guards held back a write that this key needs.");

  const elements = trail.flatMap(({ step: { after } }) => {
    const place = locator && target.role !== "document" ? counterpart(after, locator) : undefined;
    return (place && locate(after, place)) ?? [];
  });
  if (elements.length > 0 && elements.every(({ fencedOut }) => fencedOut))
    return unreachable(last, `${subject} is outside the scope of this run.`);
  const verdicts = trail.flatMap((judged, index) =>
    judged.verdicts.flatMap(({ property: id, verdict, age, target: node }) => {
      const isOfTrigger = triggered && trail[index - age] === triggered;
      const isOfElement = elements.some((element) => element.id === node.id);
      const counts = triggered ? isOfTrigger && (isOfElement || isConcerned(triggered.step, node)) : isOfElement;
      return id === property && counts ? [verdict] : [];
    }),
  );
  const fixed: ReplayVerdict =
    finding.confirmation === "seen-once" ? { status: "fixed", reason: SEEN_ONCE } : { status: "fixed" };
  const step = triggered?.step;
  if (step?.observation.pending && operates(step) && !surelyActs(step))
    return unreachable(finding.trigger ?? last, "The page had not yet answered this step when the wait ended.");
  if (verdicts.includes("holds")) return fixed;
  const isInDoubt = (each: Shown): boolean => each.fault.tier !== finding.tier && isOnMovedElement(finding, each);
  if (verdicts.includes("inconclusive") || faultsLike(session, finding).some(isInDoubt))
    return unreachable(last, "The check was inconclusive.");

  // The check did not come up, as it does not where a repair has made it no longer apply.
  if (trail.some(isUndelivered)) return unreachable(last, "The pointer could not get to its target.");
  if (step && !isTab(step.action) && !("probe" in step.action || "condition" in step.action) && !mayAct(step))
    return unreachable(last, "The key no longer does anything.");
  if (!locator || target.role === "document" || elements.length > 0) return fixed;
  // axe-core also checks elements that the trace does not hold, and a repair may hide one. But a layer must have opened.
  const node = target.selector === "" ? undefined : await tab.accessibleNode(target.selector);
  return node && !(node.ignored && target.opener) ? fixed : unreachable(last, `${subject} is not in the page.`);
}
