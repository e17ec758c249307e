/**
 * Whether a click only repeats the button beside it, as a card's picture repeats its title. Being near is no evidence,
 * so only the very same effect counts, and a comparison that cannot tell or is broken off shows nothing.
 */
import { type Variable, weakUntil } from "../ltl/formula.ts";
import { type Action, keyOf, type Locator } from "../trace/action.ts";
import { eventsOf } from "../trace/change.ts";
import { fromTemplate, locate, locatorOf } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { takesText } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import { contains, isDisabled, isShown, nodeAt } from "../trace/tree.ts";
import { changesOutside, hasSideEffect, surelyActs } from "./effect.ts";
import { addressesReached, clickOn, type Pair } from "./equivalence.ts";
import { focusMoved, tabStops } from "./focus.ts";
import { isTooltip } from "./layers.ts";
import { type Formula, stateAtom } from "./vocabulary.ts";
import { enclosing } from "./widgets.ts";

export interface Neighbours extends Pair {
  /** The same element in another row or card. */
  elsewhere?: Locator;
  /** The button after the click, which may have changed its name. */
  renamed?: Locator;
}

/** A box with more Tab stops is a part of the page, and no card or row. */
const STOPS_OF_A_CARD = 4;

/** The file field that a script clicked, after the probe's own click. */
const fileFieldOf = (step: Transition): NodeId | undefined =>
  hasSideEffect(step, "file-chooser") ? eventsOf(step.observation, "click").slice(1).at(-1)?.node : undefined;

/** The trace does not say what was copied, sent or opened, or how items were ordered, so two of these may differ. */
const isOpaque = (step: Transition): boolean =>
  step.reordered ||
  hasSideEffect(step, "clipboard", "blocked-write", "window", "download", "external-protocol") ||
  (hasSideEffect(step, "file-chooser") && fileFieldOf(step) === undefined);

/** The clicked element, and the first harmless button of the smallest box round it that has a Tab stop. */
export function neighbourOf(click: Transition, element: NodeFacts): Neighbours | undefined {
  const { before } = click;
  if (isOpaque(click) || !surelyActs(click)) return undefined;
  for (const box of enclosing(before, element)) {
    const stops = tabStops(before).filter(({ id }) => contains(before, box.id, id));
    if (stops.length === 0) continue;
    const button = stops.find(
      ({ id, role, risk, submits, fencedOut }) =>
        role === "button" && !(risk || submits || fencedOut) && !isDisabled(before, id),
    );
    if (!button || stops.length > STOPS_OF_A_CARD) return undefined;
    const now = nodeAt(click.after, button.id);
    const like = fromTemplate(before, element.signature).find(
      ({ id, risk, fencedOut }) => !contains(before, box.id, id) && isShown(before, id) && !(risk || fencedOut),
    );
    return {
      own: locatorOf(before, element),
      other: locatorOf(before, button),
      renamed: now && locatorOf(click.after, now),
      elsewhere: like && locatorOf(before, like),
    };
  }
  return undefined;
}

function textsOf(step: Transition): { came: string[]; went: string[] } {
  const { shown, hidden, gained } = changesOutside(step);
  return { came: [...shown, ...gained].map(({ text }) => text), went: hidden.map(({ text }) => text) };
}

/** It keeps directions and numbers, which are all that tells Previous from Next. */
function outcomeOf(step: Transition): string {
  const { came, went } = textsOf(step);
  const marks = [
    ...addressesReached(step),
    ...step.observation.effects.map((effect) => JSON.stringify([effect, fileFieldOf(step)])),
    ...came.map((text) => `+${text}`),
    ...went.map((text) => `-${text}`),
    ...step.altered.map(({ to }) => JSON.stringify([to.id, to.name, to.states, to.field?.version])),
  ];
  return [...new Set(marks)].sort().join("\n");
}

function undoes(second: Transition, first: Transition): boolean {
  const [a, b] = [textsOf(first), textsOf(second)];
  return a.came.some((text) => b.went.includes(text)) || a.went.some((text) => b.came.includes(text));
}

const clicksButton = (step: Transition, { other, renamed = other }: Neighbours): boolean =>
  [other, renamed].some((button) => step === clickOn(step.after, button));

/** No other click came between the two steps. */
const follows = (step: Transition, click: Transition | undefined): boolean =>
  step.before.clicks === click?.after.clicks;

/** The button changed nothing after the first click, which may have chosen its row already, and another row was clicked. */
function isChosenElsewhere(step: Transition | undefined, { own, other, elsewhere }: Neighbours): boolean {
  if (!step || !elsewhere || step !== clickOn(step.after, elsewhere)) return false;
  const idle = clickOn(step.before, other);
  return idle !== undefined && follows(step, idle) && follows(idle, clickOn(step.before, own)) && !surelyActs(idle);
}

function isRepeated(state: State, pair: Neighbours): boolean {
  const [first, second] = [clickOn(state, pair.own), state.via];
  if (!first || !second || !clicksButton(second, pair) || isOpaque(second)) return false;
  const between = pair.elsewhere && clickOn(state, pair.elsewhere);
  // The two clicks then put different things away, so only what they bring is compared.
  const isChosenAgain = follows(second, between) && isChosenElsewhere(between, pair);
  const describe = (step: Transition): string =>
    isChosenAgain ? [...addressesReached(step), ...new Set(textsOf(step).came)].join("\n") : outcomeOf(step);
  return describe(first) !== "" && describe(first) === describe(second);
}

/** Escape leaves the layer or the field that the click opened. A button that undoes the click may toggle, and gets two. */
export function nextTrial(state: State, pair: Neighbours | undefined): Action | undefined {
  const [first, last] = [pair && clickOn(state, pair.own), state.via];
  if (!pair || !first || !last) return undefined;
  const click = (target: Locator | undefined): Action | undefined =>
    target && locate(state, target) && { probe: { kind: "click", target } };
  const onButton = click(pair.other) ?? click(pair.renamed);
  const field = focused(first.after);
  const needsEscape = !first.opened.every(isTooltip) || (field !== undefined && takesText(field) && focusMoved(first));
  if (last === first) return needsEscape ? { key: "Escape" } : onButton;
  if (isChosenElsewhere(last, pair)) return onButton;
  if (!follows(last, first) || last.before.nodes !== first.after.nodes) return undefined;
  if (needsEscape)
    return keyOf(last.action) === "Escape" && last.before.focus === first.after.focus ? onButton : undefined;
  if (!clicksButton(last, pair)) return undefined;
  if (!surelyActs(last)) return click(pair.elsewhere);
  return undoes(last, first) ? onButton : undefined;
}

const isOnTrial = stateAtom("isOnTrial", (state, pair: Neighbours | undefined) => nextTrial(state, pair) !== undefined);

const repeated = stateAtom(
  "repeated",
  (state, pair: Neighbours | undefined) => pair !== undefined && isRepeated(state, pair),
);

/** It waits for the button's click, and fails at once where there is no button. */
export const actsLikeNeighbour = (pair: Variable<Neighbours | undefined>): Formula =>
  weakUntil(isOnTrial(pair), repeated(pair));
