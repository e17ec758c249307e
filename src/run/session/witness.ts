/** Reads the keys, and the evidence, off a trail. */

import type { Evidence, Snapshot } from "../../findings/evidence.ts";
import type { Finding } from "../../findings/finding.ts";
import type { Fault } from "../../properties/monitors.ts";
import { tabStops } from "../../properties/words/focus.ts";
import { type Action, type Locator, probeOf, type WitnessAction } from "../../trace/action.ts";
import { quote } from "../../trace/describe.ts";
import { locatorOf } from "../../trace/locate.ts";
import { plural } from "../../trace/plural.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { nodeAt } from "../../trace/tree.ts";
import { wordsOnly } from "./camera.ts";
import type { Moment } from "./recorder.ts";
import { viewOf } from "./timeline.ts";

export const isWitnessAction = (action: Action): action is WitnessAction =>
  !("load" in action || "focus" in action || "wait" in action);

export function focusLocator(state: State): Locator | null {
  const node = focused(state);
  return node ? locatorOf(state, node) : null;
}

/** The Tabs that the markup says would do what a focus set by script did. */
function tabsInPlaceOf({ before, after }: Transition): WitnessAction[] {
  const stops = tabStops(before).map(({ id }) => id);
  const distance = stops.indexOf(after.focus?.node ?? -1) - stops.indexOf(before.focus?.node ?? -1);
  return Array.from({ length: Math.abs(distance) }, () => ({ key: distance > 0 ? "Tab" : "Shift+Tab" }));
}

/** A pixel comparison changes nothing, so only the one that decided belongs to the witness. */
const momentsOfWitness = (trail: Moment[]): Moment[] =>
  trail.filter(({ step }, i) => i === trail.length - 1 || !probeOf(step.action, "focus-pixels"));

function prerequisitesOf(witness: WitnessAction[]): string[] {
  return witness.flatMap((action, i) => {
    if ("typed" in action)
      return [`Step ${i + 1}: type again the ${plural(action.typed, "character")} that were not recorded.`];
    if (!("pointer" in action) || action.pointer !== "click") return [];
    return [`Step ${i + 1}: click ${action.target?.name ? quote(action.target.name) : "the page"}.`];
  });
}

export function witnessOf(
  trail: Moment[],
  fault: Fault,
): Pick<Finding, "witness" | "route" | "trigger" | "prerequisites"> {
  const triggering = trail.at(-1 - fault.age);
  const [witness, route]: [WitnessAction[], (Locator | null)[]] = [[], []];
  let [trigger, isExact]: [number | undefined, boolean] = [undefined, true];
  for (const moment of momentsOfWitness(trail)) {
    const { action, before } = moment.step;
    const last = witness.at(-1);
    if ("focus" in action) {
      witness.push(...tabsInPlaceOf(moment.step));
      isExact = false;
    } else if ("typed" in action && last && "typed" in last)
      witness[witness.length - 1] = { typed: last.typed + action.typed };
    else if (isWitnessAction(action)) {
      witness.push(action);
      route.push(focusLocator(before));
    }
    if (moment === triggering && witness.length > 0) trigger = witness.length - 1;
  }
  const prerequisites = prerequisitesOf(witness);
  return {
    witness,
    route: isExact ? route : undefined,
    trigger,
    prerequisites: prerequisites.length > 0 ? prerequisites : undefined,
  };
}

/** An obligation that stood open for longer is best shown by the step that broke it. */
const PICTURED_AGE = 3;

/** The moment whose "before" shows the fault best. */
export const picturedMoment = (trail: Moment[], { age }: Fault): Moment | undefined =>
  trail.at(age > PICTURED_AGE ? -1 : -1 - age);

export function evidenceOf(trail: Moment[], fault: Fault, after: Snapshot): Evidence {
  const moment = picturedMoment(trail, fault);
  const state = moment && !("load" in moment.step.action) ? moment.step.before : undefined;
  const target = state && nodeAt(state, fault.target.id);
  const layerRect = state?.layers.at(-1)?.node === fault.target.id ? moment?.picture?.target?.rect : undefined;
  const rect = state?.focus?.node === fault.target.id ? state.focus.rect : layerRect;
  return {
    findingId: fault.id,
    before: state && { ...(moment?.picture ?? wordsOnly(state)), target: target && viewOf(state, target, rect) },
    after,
    steps: momentsOfWitness(trail)
      .filter(({ step }) => !("wait" in step.action))
      .map(({ step: { action }, entry }) => ({ witnessAction: isWitnessAction(action) ? action : undefined, entry })),
    trace: trail.map(({ step: { action, observation } }) => ({ action, observation })),
  };
}
