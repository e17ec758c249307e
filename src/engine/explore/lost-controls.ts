/** What becomes of a control that its trial did not get to. */

import { NOT_REACHED_AGAIN } from "../../core/findings/result.ts";
import type { Plan, Trial } from "../../core/protocol/frontier.ts";
import { isArrow, type Locator, probeOf } from "../../core/trace/action.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { layerOf } from "../../core/trace/layers.ts";
import { fromTemplate, isInPage, locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { allNodes, contains, holdsTabStop } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { canUse } from "./actor.ts";
import { isReady } from "./next-trial.ts";
import { longRouteOf } from "./routes.ts";
import { Priority } from "./trial.ts";

/** A violation tells why no key leads to the control, so the search has not missed it. */
function isKeptByFault({ state, findingLog }: Session, at: Locator, attempt: JudgedStep[]): boolean {
  const signatures = [at.signature, compositeOf(state, locate(state, at)?.parent)?.signature];
  return (
    attempt.some(({ step, faults }) => isArrow(step.action) && faults.some(({ tier }) => tier === "violation")) ||
    findingLog.all.some(
      ({ fault }) =>
        fault.tier === "violation" &&
        signatures.includes(fault.target.signature) &&
        findingLog.propertyOf(fault)?.experiment?.refutedIfReached,
    )
  );
}

/** An option that never takes focus, while arrows are pressed on the control that opened its list. */
const isWorkedFromOpener = (at: Locator, attempt: JudgedStep[]): boolean =>
  attempt.some(({ step: { before, action } }) => {
    const option = at.role === "option" ? locate(before, at) : undefined;
    const opener = option && !option.focusable && layerOf(before, option.id)?.invoker;
    return isArrow(action) && opener && opener.node.id === before.focus?.node;
  });

/** The control is on show in the page itself, in a widget that has no Tab stop and that no other control names. */
function isInStrandedWidget(state: State, at: Locator): boolean {
  const widget = canUse(state, at) ? compositeOf(state, locate(state, at)?.parent) : undefined;
  if (!widget || layerOf(state, widget.id) || contains(state, widget.id, state.focus?.node)) return false;
  const namesIt = ({ controls = [], owns = [] }: NodeFacts): boolean => [...controls, ...owns].includes(widget.id);
  return !holdsTabStop(state, widget.id) && !allNodes(state).some(namesIt);
}

/** A hover, or a click that no key stands in for: its element is no Tab stop, or is one that ignored its key. */
function isOnlyByPointer({ step: { action, before }, faults }: JudgedStep): boolean {
  if ("condition" in action) return action.condition === "hover";
  const clicked = probeOf(action, "click")?.target;
  return clicked ? !locate(before, clicked)?.tabbable || faults.length > 0 : probeOf(action, "hover") !== undefined;
}

/** A route holds keys alone, so it cannot lead to what the pointer brought. */
const needsPointer = (sighting: JudgedStep[], { route, at }: Trial): boolean =>
  [...route.map((transaction) => transaction.at), at].some((locator) => {
    const source =
      locator && sighting.findLast(({ step }) => canUse(step.after, locator) && !canUse(step.before, locator));
    return source ? isOnlyByPointer(source) : false;
  });

/** Where a list shows other items on each load, the same trial for the item that it shows now. */
export function withStandIn(state: State, trial: Trial): Trial | undefined {
  const { at } = trial;
  if (!at || locate(state, at)) return undefined;
  return fromTemplate(state, at.signature)
    .filter(({ tabbable, risk, fencedOut }) => tabbable && !risk && !fencedOut)
    .map((node) => ({ ...trial, at: locatorOf(state, node) }))
    .find((other) => isReady(state, other));
}

/** A Tab stop that went just as focus was on its way, as a virtual list's row may, is tried once more from a fresh load. */
export function afterVanishing(trial: Trial, attempt: JudgedStep[]): Trial | undefined {
  const [{ at }, step] = [trial, attempt[0]?.step];
  const hasVanished = at && step && locate(step.before, at)?.tabbable && !isInPage(step.after, at);
  return hasVanished && !trial.isDetour ? { ...trial, isDetour: true, priority: Priority.last } : undefined;
}

/**
 * A route has only the keys that plainly show its control. An earlier key may have had a part too, as a switch of the
 * page's mode has. So a control that its route did not lead to is tried again if it comes by, and by a longer route.
 */
export class LostControls {
  /** By route: the steps up to the state that it was worked out for. */
  readonly #sightings = new WeakMap<Plan, { trail: JudgedStep[]; length: number }>();
  #waiting: Trial[] = [];

  noteSighting(route: Plan, trail: JudgedStep[]): void {
    this.#sightings.set(route, { trail, length: trail.length });
  }

  /** `attempt` has the keys that were pressed with the control in view. */
  whyNotReached(session: Session, trial: Trial, at: Locator, attempt: JudgedStep[]): string {
    if (isKeptByFault(session, at, attempt)) return "a fault keeps the keyboard from it";
    if (isWorkedFromOpener(at, attempt)) return "its list is worked from the control that opens it";
    if (isInStrandedWidget(session.state, at)) return "its widget has no Tab stop";
    return needsPointer(this.#sightingOf(trial), trial) ? "only the pointer showed it" : NOT_REACHED_AGAIN;
  }

  /** Returns the trial with the longer route, if there is one. */
  lose(trial: Trial): Trial | undefined {
    if (trial.fresh || trial.isDetour || trial.priority <= Priority.now) return undefined;
    this.#waiting.push(trial);
    const sighting = this.#sightingOf(trial);
    const mayHelp = sighting.length > 0 && !needsPointer(sighting, trial);
    const route = mayHelp && trial.at ? longRouteOf(sighting, trial.at) : [];
    return route.length > trial.route.length ? { ...trial, route, isDetour: true, priority: Priority.last } : undefined;
  }

  /** The trials whose controls are in use now. Each is returned once. */
  takeNear({ state, needsReload }: Session): Trial[] {
    const near = needsReload ? [] : this.#waiting.filter((trial) => isReady(state, trial));
    this.#waiting = this.#waiting.filter((trial) => !near.includes(trial));
    return near.map((trial) => ({ ...trial, priority: Priority.now }));
  }

  #sightingOf({ route }: Trial): JudgedStep[] {
    const sighting = this.#sightings.get(route);
    return sighting?.trail.slice(0, sighting.length) ?? [];
  }
}
