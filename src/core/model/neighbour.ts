/**
 * Whether a click only repeats a button beside it, as a card's picture repeats its title. Being near is no evidence,
 * so only the very same effect counts, and a comparison that cannot tell or is broken off shows nothing.
 */
import { type Variable, weakUntil } from "../ltl/formula.ts";
import { type Action, describeAction, type Locator, probeOf } from "../trace/action.ts";
import { eventsOf } from "../trace/change.ts";
import { fromTemplate, locate, locatorKey, locatorOf } from "../trace/locate.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import { takesText } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import { contains, isDisabled, isShown, nodeAt, nodesAt } from "../trace/tree.ts";
import { canGoBack, changesOutside, goesToView, hasSideEffect, surelyActs } from "./effect.ts";
import { addressesReached, clickOn, destinationOf, footprintOfEffect, placesReached } from "./equivalence.ts";
import { focusMoved, tabStops } from "./focus.ts";
import { isTooltip } from "./layers.ts";
import { rivalsIn } from "./rivals.ts";
import { type Formula, stateAtom } from "./vocabulary.ts";
import { enclosing } from "./widgets.ts";

export interface Neighbours {
  own: Locator;
  /** Each button as it was before the click, and after it, which may have changed its name. */
  buttons: Locator[][];
  /** The same element in another row or card. */
  elsewhere?: Locator;
}

/** A box with more Tab stops is a part of the page, and no card or row. */
const STOPS_OF_A_CARD = 4;

/** The file field that a script clicked, after the probe's own click. */
const fileFieldOf = (step: Transition): NodeId | undefined =>
  hasSideEffect(step, "file-chooser") ? eventsOf(step.observation, "click").slice(1).at(-1)?.node : undefined;

/** The numbers of the writes that make up what a click does. One that comes with a new layer only tells of its opening. */
const writesOf = ({ opened, observation }: Transition): (number | undefined)[] =>
  opened.every(isTooltip)
    ? observation.effects.flatMap((effect) => (effect.kind === "blocked-write" ? [effect.request] : []))
    : [];

/** The trace does not say what was copied or opened, what some writes held, or how items were ordered, so two of these may differ. */
const isOpaque = (step: Transition): boolean =>
  step.reordered ||
  writesOf(step).includes(undefined) ||
  hasSideEffect(step, "clipboard", "window", "download", "external-protocol") ||
  (hasSideEffect(step, "file-chooser") && fileFieldOf(step) === undefined);

const actsAsButton = (node: NodeFacts): boolean =>
  node.role === "button" || (node.role === "link" && node.href !== undefined && !destinationOf(node));

const positionOf = (state: State, { id, parent }: NodeFacts): number | undefined =>
  nodeAt(state, parent)?.children.indexOf(id);

/** The clicked element, and the harmless buttons of the smallest box that has a Tab stop: itself, or one round it. */
export function neighbourOf(click: Transition, element: NodeFacts): Neighbours | undefined {
  const { before } = click;
  if (isOpaque(click) || !surelyActs(click)) return undefined;
  const hasRivals = rivalsIn(before, element).length > 0;
  for (const box of hasRivals ? [element] : enclosing(before, element)) {
    const stops = tabStops(before).filter(({ id }) => contains(before, box.id, id));
    if (stops.length === 0) continue;
    const buttons = stops.filter(
      (stop) => actsAsButton(stop) && !(stop.risk || stop.submits || stop.fencedOut) && !isDisabled(before, stop.id),
    );
    if (buttons.length === 0 || (!hasRivals && stops.length > STOPS_OF_A_CARD)) return undefined;
    const others = fromTemplate(before, element.signature).filter(
      ({ id, risk, fencedOut }) => !contains(before, box.id, id) && isShown(before, id) && !(risk || fencedOut),
    );
    // The cells of a row share a signature.
    const like = others.find((other) => positionOf(before, other) === positionOf(before, element)) ?? others[0];
    return {
      own: locatorOf(before, element),
      buttons: buttons.map(({ id }) =>
        [before, click.after].flatMap((state) => nodesAt(state, [id]).map((button) => locatorOf(state, button))),
      ),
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
    ...placesReached(step),
    ...step.observation.effects.map((effect) => `${footprintOfEffect(effect)} ${fileFieldOf(step)}`),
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

const clicksOn = (step: Transition | undefined, targets: Locator[]): step is Transition =>
  step !== undefined && targets.some((target) => step === clickOn(step.after, target));

/** The clicks that came after the element's own, in their order. Nothing if one of them was on another element. */
function trialClicks(state: State, { own, buttons, elsewhere }: Neighbours): Transition[] | undefined {
  const first = clickOn(state, own);
  const targets = [...buttons.flat(), ...(elsewhere ? [elsewhere] : [])];
  const clicks: Transition[] = [];
  for (let now = state; now.clicks !== first?.after.clicks; ) {
    const last = targets.map((target) => clickOn(now, target)).find((click) => click?.after.clicks === now.clicks);
    if (!last) return undefined;
    clicks.unshift(last);
    now = last.before;
  }
  return clicks;
}

/** The click led to another view of the same document, which does not have the clicked element. */
function leavesView(click: Transition): boolean {
  const target = probeOf(click.action, "click")?.target;
  return goesToView(click) && target !== undefined && !isShown(click.after, locate(click.after, target)?.id);
}

function isRepeated(state: State, pair: Neighbours): boolean {
  const [first, second] = [clickOn(state, pair.own), state.via];
  if (!first || !clicksOn(second, pair.buttons.flat()) || isOpaque(second)) return false;
  const [sent, sentAgain] = [writesOf(first).join(), writesOf(second).join()];
  if (sent !== sentAgain) return false;
  // The first click has left nothing for the same write to change.
  if (sent !== "" && !surelyActs(second)) return true;
  if (leavesView(first) && leavesView(second))
    return addressesReached(first).join() === addressesReached(second).join();
  const { elsewhere } = pair;
  // The two clicks then put different things away, so only what they bring is compared.
  const isChosenAgain = elsewhere && trialClicks(state, pair)?.some((click) => clicksOn(click, [elsewhere]));
  const describe = (step: Transition): string =>
    isChosenAgain ? [...placesReached(step), ...new Set(textsOf(step).came)].join("\n") : outcomeOf(step);
  return describe(first) !== "" && describe(first) === describe(second);
}

/**
 * What to click after these clicks: each button in turn. One that undoes the first click may toggle, and gets two. One
 * that changes nothing may choose what the first click has chosen already, so another row is chosen before its second.
 */
function nextTarget(state: State, pair: Neighbours, first: Transition, clicks: Transition[]): Locator | undefined {
  const left = [...clicks];
  let elsewhere = pair.elsewhere && locate(state, pair.elsewhere) && pair.elsewhere;
  for (const names of pair.buttons) {
    const button = names.find((name) => locate(state, name));
    const [click] = left;
    if (!clicksOn(click, names)) {
      if (button && !click) return button;
      continue;
    }
    left.shift();
    if (elsewhere && !surelyActs(click)) {
      if (!left.shift()) return elsewhere;
      elsewhere = undefined;
    } else if (!undoes(click, first)) continue;
    if (clicksOn(left[0], names)) left.shift();
    else if (button && left.length === 0) return button;
  }
  return undefined;
}

/** The click chooses another row for an earlier click's comparison, which leaves no room for one of its own. */
export function servesComparison({ action, before }: Transition): boolean {
  const target = probeOf(action, "click")?.target;
  return [...before.clicks.values()].some((first) => {
    const own = probeOf(first.action, "click")?.target;
    const element = own?.signature === target?.signature && own && locate(first.before, own);
    const pair = element ? neighbourOf(first, element) : undefined;
    const clicks = pair && trialClicks(before, pair);
    const due = clicks && nextTarget(before, pair, first, clicks);
    return due !== undefined && target !== undefined && locatorKey(due) === locatorKey(target);
  });
}

/** Back leaves the view that the click led to, and Escape the layer or the field that it opened. */
export function wayBackFrom(click: Transition): Action | undefined {
  if (leavesView(click)) return canGoBack(click) ? { back: true } : undefined;
  const field = focused(click.after);
  const hasOpened = !click.opened.every(isTooltip) || (field !== undefined && takesText(field) && focusMoved(click));
  return hasOpened ? { key: "Escape" } : undefined;
}

/** The next action of the comparison. None once it is over, or another action has broken it off. */
export function nextTrial(state: State, pair: Neighbours | undefined): Action | undefined {
  const [first, clicks, last] = [pair && clickOn(state, pair.own), pair && trialClicks(state, pair), state.via];
  if (!pair || !first || !clicks || !last) return undefined;
  const latest = clicks.at(-1) ?? first;
  const target = nextTarget(state, pair, first, clicks);
  const wayBack = wayBackFrom(latest);
  if (last === latest && wayBack) return latest === first || target || "back" in wayBack ? wayBack : undefined;
  const hasReturned =
    wayBack !== undefined &&
    describeAction(last.action) === describeAction(wayBack) &&
    last.before.nodes === latest.after.nodes &&
    last.before.focus === latest.after.focus;
  return target && (last === latest || hasReturned) ? { probe: { kind: "click", target } } : undefined;
}

const isOnTrial = stateAtom("isOnTrial", (state, pair: Neighbours | undefined) => nextTrial(state, pair) !== undefined);

const repeated = stateAtom(
  "repeated",
  (state, pair: Neighbours | undefined) => pair !== undefined && isRepeated(state, pair),
);

/** It waits for the buttons' clicks, and fails at once where there is no button. */
export const actsLikeNeighbour = (pair: Variable<Neighbours | undefined>): Formula =>
  weakUntil(isOnTrial(pair), repeated(pair));
