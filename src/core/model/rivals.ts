/**
 * The links and buttons in a row or a card that may do what a click on it does. A link is told apart by its address,
 * and a button by a click of its own.
 */
import { type Locator, probeOf } from "../trace/action.ts";
import { labelOf, locate, locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import { isComposite, isControl } from "../trace/roles.ts";
import type { State, Transition } from "../trace/state.ts";
import { closest, descendants, isDisabled, isShown } from "../trace/tree.ts";
import { changesOutside, hasSideEffect, surelyActs } from "./effect.ts";
import { addressesReached, clickOn, destinationOf } from "./equivalence.ts";
import { hasOwnJob, isItem, opensItem } from "./item-controls.ts";
import { isTooltip } from "./layers.ts";

/** A box with more is a part of the page, and no row or card. */
const MOST_RIVALS = 6;

export const isOperable = (node: NodeFacts): boolean => node.tabbable === true || isControl(node) || isComposite(node);

export const rivalsIn = (state: State, box: NodeFacts): NodeFacts[] =>
  descendants(state, box.id).filter((inner) => isOperable(inner) && !(isItem(box) && hasOwnJob(inner)));

/** An item that begins with a link or a button is opened by that. */
const isTitleOf = (item: NodeFacts, control: NodeFacts): boolean =>
  labelOf(control) !== "" && labelOf(item).startsWith(labelOf(control));

/** Whether clicks can show that none of the box's controls does what a click on the box does. */
export function canRuleOutRivals(state: State, box: NodeFacts): boolean {
  const rivals = rivalsIn(state, box);
  // In a repeated item, the signature leaves the name out.
  const isRepeated = isItem(box) || box.signature === box.place;
  const isComparable = (rival: NodeFacts): boolean =>
    hasOwnJob(rival) || (["link", "button"].includes(rival.role) && !isTitleOf(box, rival));
  return (
    rivals.length === 0 ||
    (box.suggestsClick === true && isRepeated && rivals.length <= MOST_RIVALS && rivals.every(isComparable))
  );
}

const wordsOf = (address: string): string[] => address.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const collectionOf = (address: string): string => address.replace(/[^/]*\/?$/, "");

/**
 * Seen from the page, the two addresses have a new word or number in common, as `/orders/7` and `/orders/7/edit` have.
 * Or they are of one collection, where an item may go by its number and by its name.
 */
export function mayShowTheSame(page: string, a: string, b: string): boolean {
  const newIn = (address: string): string[] => wordsOf(address).filter((word) => !wordsOf(page).includes(word));
  const [first, second] = [newIn(a), newIn(b)];
  const isNew = first.length > 0 && second.length > 0;
  return !isNew || first.some((word) => second.includes(word)) || collectionOf(a) === collectionOf(b);
}

/** Of the frame that was clicked in, or else of the page. */
function documentAddressOf({ action, before }: Transition): string {
  const target = probeOf(action, "click")?.target;
  const root = closest(before, target && locate(before, target)?.id, ({ documentUrl }) => documentUrl);
  return root?.documentUrl ?? before.page.url;
}

/** A link of the same site may show on a page what the click shows in place. */
function mayLeadToTheSame(click: Transition, address: string): boolean {
  const [page, reached] = [documentAddressOf(click), addressesReached(click)];
  return reached.length > 0
    ? /^(https?|file):/.test(address) && reached.some((each) => mayShowTheSame(page, each, address))
    : URL.parse(address)?.protocol === URL.parse(page)?.protocol && URL.parse(address)?.host === URL.parse(page)?.host;
}

/** The click does not open the item, or one of the item's links may open it too. */
export const isConvenience = (click: Transition, item: NodeFacts, rivals: NodeFacts[]): boolean =>
  rivals.length > 0 &&
  (!opensItem(click, item) ||
    rivals.flatMap((rival) => destinationOf(rival) ?? []).some((to) => mayLeadToTheSame(click, to)));

/** What the item's click brought was still there, so a button that brings the same had nothing left to do. */
const stillShows = (itemClick: Transition, state: State): boolean =>
  state.page.url !== itemClick.before.page.url ||
  changesOutside(itemClick).shown.some(({ node }) => isShown(state, node));

/** The button's own click led elsewhere, or did something and offered no control, any of which might lead on. */
function doesAnotherJob(itemClick: Transition, click: Transition | undefined, button: NodeFacts): boolean {
  if (!click?.observation.probe || (button.states.haspopup ?? button.states.expanded)) return false;
  const reached = addressesReached(click);
  if (reached.length > 0) return !reached.some((address) => mayLeadToTheSame(itemClick, address));
  const opened = changesOutside(itemClick).shown.map(({ text }) => text);
  const mayLeadOn =
    !click.opened.every(isTooltip) ||
    changesOutside(click, button).shown.some(({ controls, text }) => controls > 0 || opened.includes(text));
  return (
    (surelyActs(click) || hasSideEffect(click, "blocked-write")) && !mayLeadOn && !stillShows(itemClick, click.before)
  );
}

/** Some button may yet do what the click on the item did. A menu's button is always one. */
export function hasUndecidedRival(
  { own, rivals }: { own: Locator; rivals: NodeFacts[] },
  { after: state }: Transition,
): boolean {
  const itemClick = clickOn(state, own);
  if (!itemClick) return rivals.length > 0;
  const { before } = itemClick;
  return rivals
    .filter((rival) => !(destinationOf(rival) || rival.risk || hasOwnJob(rival) || isDisabled(before, rival.id)))
    .some((button) => !doesAnotherJob(itemClick, clickOn(state, locatorOf(before, button)), button));
}

export const RIVALS_RULED_OUT = "Its links and buttons do other things.";
export const RIVALS_IN_DOUBT = "A button in it, or what that opens, may do the same.";
