/** Reads the keys, and the evidence, off a trail. */

import type { Evidence, Snapshot } from "../../core/findings/evidence.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { tabStops } from "../../core/model/focus.ts";
import type { Fault } from "../../core/properties/monitors.ts";
import { type Action, type Locator, probeOf, type WitnessAction } from "../../core/trace/action.ts";
import { activeItem, axesOf, compositeOf, itemsOf } from "../../core/trace/composite.ts";
import { quote } from "../../core/trace/describe.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { plural } from "../../core/trace/plural.ts";
import { isGrid } from "../../core/trace/roles.ts";
import { focused, NO_PAGE, type State } from "../../core/trace/state.ts";
import { compareOrder, isDisabled, nodeAt } from "../../core/trace/tree.ts";
import { wordsOnly } from "./camera.ts";
import type { JudgedStep } from "./recorder.ts";
import { viewOf } from "./timeline.ts";

export const isWitnessAction = (action: Action): action is WitnessAction =>
  !("load" in action || "focus" in action || "wait" in action);

export function focusLocator(state: State): Locator | null {
  const node = focused(state);
  return node ? locatorOf(state, node) : null;
}

/** The Tabs that the markup says would take focus from one element to another. */
function tabsBetween(state: State, from: NodeId | undefined, to: NodeId | undefined): WitnessAction[] {
  const positionOf = (node: NodeId | undefined): number =>
    node !== undefined && state.nodes.has(node)
      ? tabStops(state).filter(({ id }) => compareOrder(state, id, node) <= 0).length
      : 0;
  const distance = to === undefined || from === to ? 0 : positionOf(to) - positionOf(from);
  return Array.from({ length: Math.abs(distance) }, () => ({ key: distance > 0 ? "Tab" : "Shift+Tab" }));
}

/** The arrows that would make this state's item the active one, from where its widget stood in the earlier state. */
function arrowsBetween(earlier: State, state: State): WitnessAction[] {
  const item = activeItem(state, state.focus?.node);
  const widget = compositeOf(state, item?.parent);
  if (!item || !widget || isGrid(widget) || nodeAt(earlier, item.id)?.tabbable) return [];
  const items = itemsOf(state, widget).filter(({ id }) => !isDisabled(state, id));
  const positionOf = (id: NodeId | null | undefined): number => items.findIndex((each) => each.id === id);
  const starts = [
    activeItem(earlier, earlier.focus?.node)?.id,
    nodeAt(earlier, state.focus?.node)?.active,
    items.find(({ id }) => nodeAt(earlier, id)?.tabbable)?.id,
  ];
  // With no item active, the first arrow goes to the first.
  const start = starts.map(positionOf).find((position) => position >= 0) ?? -1;
  const distance = positionOf(item.id) < 0 ? 0 : positionOf(item.id) - start;
  const [{ forward, backward }] = axesOf(widget);
  return Array.from({ length: Math.abs(distance) }, () => ({ key: distance > 0 ? forward : backward }));
}

/** A pixel comparison changes nothing, so only the one that decided belongs to the witness. */
const stepsOfWitness = (trail: JudgedStep[]): JudgedStep[] =>
  trail.filter(({ step }, i) => i === trail.length - 1 || !probeOf(step.action, "focus-pixels"));

function prerequisitesOf(witness: WitnessAction[]): string[] {
  return witness.flatMap((action, i) => {
    if ("typed" in action)
      return [`Step ${i + 1}: type again the ${plural(action.typed, "character")} that were not recorded.`];
    if (!("pointer" in action) || action.pointer !== "click") return [];
    return [`Step ${i + 1}: click ${action.target?.name ? quote(action.target.name) : "the page"}.`];
  });
}

/** Where steps were left out of the trail, or a script set focus, Tabs and arrows are put in their place. */
export function witnessOf(
  trail: JudgedStep[],
  fault: Fault,
): Pick<Finding, "witness" | "route" | "trigger" | "writes" | "prerequisites"> {
  const triggering = trail.at(-1 - fault.age);
  const [witness, route, writes]: [WitnessAction[], (Locator | null)[], number[]] = [[], [], []];
  const add = (actions: WitnessAction[], at: Locator | null): void => {
    witness.push(...actions);
    route.push(...actions.map(() => at));
  };
  let trigger: number | undefined;
  let previous = trail[0]?.step;
  let afterKeys = previous?.after ?? NO_PAGE;
  for (const judged of stepsOfWitness(trail)) {
    const { action, before, after } = judged.step;
    const last = witness.at(-1);
    if ("focus" in action) add(tabsBetween(before, previous?.after.focus?.node, after.focus?.node), null);
    else if ("typed" in action && last && "typed" in last)
      witness[witness.length - 1] = { typed: last.typed + action.typed };
    else if (isWitnessAction(action)) {
      add(tabsBetween(before, previous?.after.focus?.node, before.focus?.node), null);
      add(arrowsBetween(afterKeys, before), null);
      add([action], focusLocator(before));
      if (judged.writes) writes.push(witness.length - 1);
    }
    if (judged === triggering && witness.length > 0) trigger = witness.length - 1;
    if (!("focus" in action)) afterKeys = after;
    previous = judged.step;
  }
  const prerequisites = prerequisitesOf(witness);
  return {
    witness,
    route,
    trigger,
    writes: writes.length > 0 ? writes : undefined,
    prerequisites: prerequisites.length > 0 ? prerequisites : undefined,
  };
}

/** An obligation that stood open for longer is best shown by the step that broke it. */
const PICTURED_AGE = 3;

/** The moment whose "before" shows the fault best. */
export const picturedStep = (trail: JudgedStep[], { age }: Fault): JudgedStep | undefined =>
  trail.at(age > PICTURED_AGE ? -1 : -1 - age);

export function evidenceOf(trail: JudgedStep[], fault: Fault, after: Snapshot): Evidence {
  const judged = picturedStep(trail, fault);
  const state = judged && !("load" in judged.step.action) ? judged.step.before : undefined;
  const target = state && nodeAt(state, fault.target.id);
  const layerRect = state?.layers.at(-1)?.node === fault.target.id ? judged?.picture?.target?.rect : undefined;
  const rect = state?.focus?.node === fault.target.id ? state.focus.rect : layerRect;
  return {
    findingId: fault.id,
    before: state && { ...(judged?.picture ?? wordsOnly(state)), target: target && viewOf(state, target, rect) },
    after,
    steps: stepsOfWitness(trail)
      .filter(({ step }) => !("wait" in step.action))
      .map(({ step: { action }, entry }) => ({ witnessAction: isWitnessAction(action) ? action : undefined, entry })),
    trace: trail.map(({ step: { action, observation } }) => ({ action, observation })),
  };
}
