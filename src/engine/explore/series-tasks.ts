/** Goes to the end of a series: the last slide or page, the most of a quantity, the last item of a list. */

import { changesOutside, statesDiffer } from "../../core/model/effect.ts";
import { activationOf, counterpartOf } from "../../core/model/keys.ts";
import { opensOrClosesLayer } from "../../core/model/layers.ts";
import { isNewNumber } from "../../core/model/results.ts";
import type { Settings } from "../../core/settings/settings.ts";
import type { Locator } from "../../core/trace/action.ts";
import { causedEvents } from "../../core/trace/change.ts";
import { describe } from "../../core/trace/describe.ts";
import { hash, withoutNumbers } from "../../core/trace/hash.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { ITEM_ROLES } from "../../core/trace/roles.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { allNodes, closest, contains, isExposed, subtree } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import type { Sampling } from "./sampling.ts";
import { type Draft, Priority } from "./trial.ts";

/** A longer series is left before its end. */
const REPEATS = 15;
/** Of like buttons side by side, such as the keys of a keypad, so many are pressed again and again. */
const SERIES_OF_PLACE = 4;

const isPlain = ({ role, states, submits }: NodeFacts): boolean =>
  (role === "button" || role === "link") && !submits && !(states.expanded ?? states.pressed ?? states.haspopup);

/** The step changed only the page itself, so the next press can follow at once. */
const staysOnPage = (step: Transition): boolean => !opensOrClosesLayer(step) && step.observation.effects.length === 0;

/** Nothing came or went, and a strip of slides may have moved: something scrolled, or was restyled apart from the control. */
function mayShiftStrip({ after, observation, shown, hidden, gained }: Transition, control: NodeFacts): boolean {
  if (shown.length + hidden.length + gained.length > 0) return false;
  const isApart = (id: NodeId): boolean => !contains(after, id, control.id) && !contains(after, control.id, id);
  return (
    causedEvents(observation, "scroll").length > 0 ||
    causedEvents(observation, "restyle").some(({ node }) => isApart(node))
  );
}

/** A stepper's value has an end. The text that a toolbar inserts into an editor has none. */
const stepsValue = (from: NodeFacts, { field }: NodeFacts): boolean =>
  from.field?.version !== field?.version && field?.type !== "textarea" && field?.type !== "rich";

/** It turned to other content, counted on, or added more of the same. */
function advances(step: Transition, control: NodeFacts): boolean {
  const { before, after, fresh, altered } = step;
  const { shown, hidden, gained } = changesOutside(step, control);
  const movesMark = altered.some(
    ({ from, to }) => to.id !== control.id && (statesDiffer(from, to) || stepsValue(from, to)),
  );
  const counts = gained.some((text) => isNewNumber(step, text));
  // Any link of a navigation swaps content, and does nothing the second time.
  if (control.role === "link") return counts || (movesMark && !step.viewReplaced);
  const exposesOthers = fresh.some(({ id }) => before.nodes.has(id) && isExposed(after, id) && !isExposed(before, id));
  const swaps = gained.length > 0 && step.lost.length > 0;
  const adds = shown.length > (hidden.length > 0 ? 0 : 1);
  return counts || movesMark || exposesOthers || swaps || adds || mayShiftStrip(step, control);
}

/** The controls that do in each row of a list what this one does in its own. */
function columnOf(state: State, control: NodeFacts, origin: State): NodeFacts[] {
  const position = (tree: State, node: NodeFacts): number => {
    const row = closest(tree, node.id, ({ role }) => ITEM_ROLES.has(role))?.id ?? node.parent;
    return subtree(tree, row)
      .filter(({ place }) => place === node.place)
      .findIndex(({ id }) => id === node.id);
  };
  const wanted = position(origin, control);
  return allNodes(state).filter(
    (node) => node.place === control.place && node.tabbable && position(state, node) === wanted,
  );
}

/** If the control removed its own row, the last one like it that is left. */
function lastOfShrunkList(step: Transition, control: NodeFacts): NodeFacts | undefined {
  const { before, after, hidden } = step;
  if (step.viewReplaced && control.role === "link") return undefined;
  const left = hidden.some(({ controls }) => controls > 0) ? columnOf(after, control, before) : [];
  return left.length > 0 && left.length === columnOf(before, control, before).length - 1 ? left.at(-1) : undefined;
}

/** The control to press next, if the step was one of a series. */
function nextOfSeries(step: Transition): { next: NodeFacts; removes: boolean } | undefined {
  const control = activationOf(step)?.control;
  if (!control || !isPlain(control) || !staysOnPage(step)) return undefined;
  const last = lastOfShrunkList(step, control);
  if (last) return { next: last, removes: true };
  const now = counterpartOf(step, control);
  const isAsBefore =
    now?.tabbable && withoutNumbers(now.name) === withoutNumbers(control.name) && !statesDiffer(control, now);
  return now && isAsBefore && advances(step, now) ? { next: now, removes: false } : undefined;
}

/** It only put some controls in the place of others, as a carousel or a pager does. */
const turns = ({ before, after, fresh, hidden }: Transition): boolean =>
  fresh.some(({ id, focusable }) => focusable && isExposed(after, id) && !isExposed(before, id)) &&
  (hidden.some(({ controls }) => controls > 0) || fresh.some(({ id, hides }) => hides && isExposed(before, id)));

export function trialsOfSeries(step: Transition, { allowWrites, fromHere }: Settings, sampling: Sampling): Draft[] {
  const { next, removes } = nextOfSeries(step) ?? {};
  // Where the run is not on a copy, each press might add to the user's data or take from it.
  if (!next || ((allowWrites || fromHere) && (removes || !turns(step)))) return [];
  // One list is emptied once, and of the buttons of its rows only one is pressed again and again.
  const key = removes ? `empty ${next.place}` : `repeat ${next.place} ${withoutNumbers(next.name).split(" ")[0]}`;
  if (!removes && !sampling.isAmongFirst(`series of ${next.place}`, hash(key), SERIES_OF_PLACE)) return [];
  return [
    {
      key,
      priority: Priority.more,
      activity: `Pressing ${describe(next)} again and again`,
      script: { kind: "repeat" },
      at: locatorOf(step.after, next),
      fresh: true,
    },
  ];
}

export async function pressRepeatedly(actor: Actor, first: Locator): Promise<void> {
  let at = first;
  for (let i = 0; i < REPEATS && !actor.session.needsReload; i++) {
    if (!locate(actor.state, at)?.tabbable || !(await actor.goTo(at))) return;
    const step = (await actor.press("Enter"))?.step;
    const control = step && activationOf(step)?.control;
    if (!step || !control || !staysOnPage(step)) return;
    // A slide may turn by its style alone, and a wizard's last step renames its button.
    const hasChanged =
      step.altered.some(({ from, to }) => stepsValue(from, to)) ||
      step.observation.events.some(({ type, background }) => !background && !/^(key|click)$/.test(type));
    const next = lastOfShrunkList(step, control) ?? (hasChanged ? counterpartOf(step, control) : undefined);
    if (!next) return;
    at = locatorOf(step.after, next);
  }
}
