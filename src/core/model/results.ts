/** What a filter or a choice does to the rest of the page: the results that it narrows, and the counts that it changes. */

import { hasPseudonyms } from "../privacy/pseudonyms.ts";
import { withoutNumbers } from "../trace/hash.ts";
import { isInside, type OpenLayer } from "../trace/layers.ts";
import type { NodeFacts, NodeId } from "../trace/node.ts";
import type { EventOf } from "../trace/observation.ts";
import { ITEM_ROLES, isComposite, isField, LIST_ROLES, OPTION_ROLES, takesText } from "../trace/roles.ts";
import { focused, type State, type Transition } from "../trace/state.ts";
import { contains, lineage, nodeAt, subtree } from "../trace/tree.ts";
import { changesOutside } from "./effect.ts";
import { isInvalid } from "./forms.ts";
import { counterpartOf, editsText } from "./keys.ts";
import { isOperablePopup, opensOrClosesLayer } from "./layers.ts";

/** A longer text is content, and no count. */
const COUNT_LENGTH = 80;
/** One item that comes or goes with no count may be an error message. */
const FEWEST_UNCOUNTED = 2;
/** So many texts that go with one region were a list of results. */
const TEXTS_OF_A_LIST = 4;

export interface InputResult {
  control: NodeFacts;
  /** Results came or went. */
  filters: boolean;
  /** The new count, or what stands in for the results when there are none. */
  summary?: string;
}

/** The signature of what a template made leaves its name out. */
const isRepeated = (node: NodeFacts | undefined): boolean => node !== undefined && node.signature === node.place;

/** It is in a row, an option or a card, other than one that holds the control too. */
const isInItem = (state: State, id: NodeId | undefined, control: NodeFacts): boolean =>
  lineage(state, id)
    .filter((node) => !contains(state, node.id, control.id))
    .some(
      (node) =>
        ITEM_ROLES.has(node.role) ||
        OPTION_ROLES.has(node.role) ||
        (isRepeated(node) && !isRepeated(nodeAt(state, node.parent)) && node.children.length > 0),
    );

export const mayFilter = ({ field, role }: NodeFacts): boolean =>
  (field?.type === "text" || field?.type === "search") && role !== "combobox";

/** A dialog with a text field in it is a small page. With a composite in it too, it is the field's list. */
const holdsFilter = (state: State, layer: OpenLayer, control: NodeFacts): boolean =>
  layer.kind === "dialog" &&
  takesText(control) &&
  isInside(state, layer, control.id) &&
  !subtree(state, layer.wrapper).some(isComposite);

/** The focused control as it was, if the step changed it or rendered it again. */
function formerOf(step: Transition, control: NodeFacts): NodeFacts | undefined {
  const was = focused(step.before);
  if (was && was.id !== control.id && counterpartOf(step, was)?.id === control.id) return was;
  return step.altered.find(({ to }) => to.id === control.id)?.from;
}

/** The focused control, if the step typed in it or made a choice with it, and a screen reader is told of nothing more. */
function inputOf(step: Transition): NodeFacts | undefined {
  const { action, after } = step;
  const control = focused(after);
  const from = control && formerOf(step, control);
  if (!control || !from || !("key" in action || editsText(step))) return undefined;
  const isOnPopup = after.layers.some((layer) => isOperablePopup(layer) && !holdsFilter(after, layer, control));
  if (opensOrClosesLayer(step) || isOnPopup || isInvalid(from) || isInvalid(control)) return undefined;
  const saysMore =
    from.name !== control.name ||
    from.description !== control.description ||
    from.active !== control.active ||
    from.states.expanded !== control.states.expanded;
  if (saysMore) return undefined;
  if (takesText(control)) return editsText(step) && mayFilter(control) ? control : undefined;
  const isChosen =
    from.states.checked !== control.states.checked ||
    from.states.pressed !== control.states.pressed ||
    (control.tag === "select" && from.field?.version !== control.field?.version);
  return isChosen ? control : undefined;
}

/** How many items came, and how many went. */
interface Turnover {
  came: number;
  went: number;
}

function turnoverOfItems(step: Transition, control: NodeFacts): Turnover {
  if (step.before.focus?.node !== control.id && changesOnlyFigures(step)) return { came: 0, went: 0 };
  const { before, after, lost } = step;
  const { shown, hidden } = changesOutside(step, control);
  const cameAsItems = shown.filter(({ node }) => isInItem(after, node, control));
  const wentAsItems = hidden.filter(
    ({ node, parent }) =>
      LIST_ROLES.has(nodeAt(after, parent)?.role ?? "") ||
      isInItem(before, node, control) ||
      hidden.filter((other) => other.parent === parent).length >= FEWEST_UNCOUNTED,
  );
  const isListReplaced = wentAsItems.length === 0 && hidden.length > 0 && lost.length >= TEXTS_OF_A_LIST;
  return { came: cameAsItems.length, went: isListReplaced ? 1 : wentAsItems.length };
}

const hasNumber = (text: string): boolean => /\p{N}/u.test(text);

/** The same words were there before, with another number. */
export const isNewNumber = ({ lost }: Transition, { text }: EventOf<"text-gained">): boolean =>
  hasNumber(text) && lost.some((old) => hasNumber(old.text) && withoutNumbers(old.text) === withoutNumbers(text));

/** Whatever was rendered again, the text differs only in its numbers. */
const changesOnlyFigures = (step: Transition): boolean =>
  step.gained.length > 0 &&
  step.gained.length === step.lost.length &&
  step.gained.every((text) => isNewNumber(step, text));

const firstNumber = (text: string): number => Number(/\d+/.exec(text)?.[0]);

/** The number moved by as many characters as were typed or deleted. */
function countsCharacters({ action, lost }: Transition, { text }: EventOf<"text-gained">): boolean {
  const characters = "text" in action ? [...action.text].length : 1;
  return lost.some(
    (old) =>
      withoutNumbers(old.text) === withoutNumbers(text) &&
      Math.abs(firstNumber(old.text) - firstNumber(text)) === characters,
  );
}

/**
 * The one item that typing brought or took is a preview or a token: it repeats the text, or a count of characters goes
 * with it. A redacted text may do either.
 */
function isPreview(step: Transition, { came, went }: Turnover): boolean {
  const { action, gained } = step;
  const repeatsText = "text" in action && gained.some(({ text }) => text === action.text);
  const mayCount = gained.some((each) => countsCharacters(step, each) || hasPseudonyms(each.text));
  return came <= 1 && went <= 1 && (repeatsText || mayCount);
}

/** Text with a number that comes in one region with a field is that field's label, such as "Address line 2", and no count. */
const isNumberedLabel = ({ after, shown }: Transition, { node: id, text }: EventOf<"text-gained">): boolean =>
  hasNumber(text) && shown.some(({ node }) => contains(after, node, id) && subtree(after, node).some(isField));

export function inputResultOf(step: Transition): InputResult | undefined {
  const control = inputOf(step);
  if (!control) return undefined;
  const { came, went } = turnoverOfItems(step, control);
  if (takesText(control) && isPreview(step, { came, went })) return undefined;
  const texts = changesOutside(step, control).gained.filter(
    ({ node, phrase }) => phrase.length <= COUNT_LENGTH && !isInItem(step.after, node, control),
  );
  const count = texts.find((text) => isNewNumber(step, text));
  // Typing that changes a number and no results is a count of characters, or a preview.
  if (came + went === 0)
    return count && !takesText(control) ? { control, filters: false, summary: count.phrase } : undefined;
  const [only] = texts.length === 1 ? texts.filter((text) => !isNumberedLabel(step, text)) : [];
  const summary = (count ?? (only && (came === 0 || hasNumber(only.text)) ? only : undefined))?.phrase;
  const isWorthTelling = summary !== undefined || (takesText(control) && Math.abs(came - went) >= FEWEST_UNCOUNTED);
  return isWorthTelling ? { control, filters: true, summary } : undefined;
}
