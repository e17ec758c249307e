import { implies, next, or, weakUntil } from "../../ltl/formula.ts";
import { changesOutside, changesUrl, effectOf, surelyActs } from "../../model/effect.ts";
import {
  actsLikeNamesake,
  addressesReached,
  equivalent,
  nextComparison,
  pairOf,
  undecidedNamesake,
} from "../../model/equivalence.ts";
import { tabStops } from "../../model/focus.ts";
import { says } from "../../model/forms.ts";
import { type Hovered, hoveredBy, nextFocus, opensSomething, showsOnFocusToo } from "../../model/hover.ts";
import { holdsChanger, isItem, OWN_JOBS, opensItem } from "../../model/item-controls.ts";
import { awaitsArrows, doubtByArrows, keyedBox, keyedBoxOf, nextOnBox } from "../../model/keyed-box.ts";
import { isTooltip } from "../../model/layers.ts";
import { hasChooserBeside, isOneOfChoices, restylesChoices } from "../../model/look-only.ts";
import { actsLikeNeighbour, neighbourOf, nextTrial, servesComparison } from "../../model/neighbour.ts";
import {
  canRuleOutRivals,
  hasUndecidedRival,
  isConvenience,
  isOperable,
  RIVALS_IN_DOUBT,
  RIVALS_RULED_OUT,
  rivalsIn,
} from "../../model/rivals.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { holdsOneWidget, widgetOf } from "../../model/widgets.ts";
import { probeOf } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { withoutNumbers } from "../../trace/hash.ts";
import { isInFront, isInside, isPopup, type OpenLayer } from "../../trace/layers.ts";
import { labelOf, locate, locatorKey, locatorOf } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { CELL_ROLES, hasNoRole, isComposite, isControl, isDialog, isField, MESSAGE_ROLES } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import {
  allNodes,
  closest,
  contains,
  descendants,
  isDisabled,
  isRendered,
  isShown,
  lineage,
  subtree,
} from "../../trace/tree.ts";
import { type Lead, property } from "../property.ts";

/** So many elements of one template are probed, from among its first few. */
const PROBES_PER_TEMPLATE = { click: 2, hover: 1 };
const CONSIDERED_PER_TEMPLATE = 10;

/** Script can give it focus, so keys may reach it by some route. A dialog takes focus only as a container. */
const takesFocus = (node: NodeFacts): boolean => node.tabbable === true || (node.focusable === true && !isDialog(node));

function isPartOfControl(state: State, node: NodeFacts): boolean {
  // Arrows come to a header only if it can take focus or be named as active.
  const leadsThere = ({ tabbable, active }: NodeFacts): boolean =>
    tabbable === true && (node.states.sort === undefined || active !== undefined);
  const isEntered = (widget: NodeFacts): boolean => isComposite(widget) && subtree(state, widget.id).some(leadsThere);
  // `activation-key-works` tests a Tab stop with no role that takes clicks, with all that is drawn inside it.
  const isLeafStop = (stop: NodeFacts): boolean =>
    stop.tabbable === true && stop.suggestsClick === true && !descendants(state, stop.id).some(isOperable);
  const isWhole = (above: NodeFacts): boolean =>
    above.tag === "label" ||
    isControl(above) ||
    (CELL_ROLES.has(above.role) && above.focusable === true) ||
    isEntered(above) ||
    isLeafStop(above);
  return takesFocus(node) || closest(state, node.id, isWhole) !== undefined;
}

/** Keys on its opener, or on the popup itself, may work its items. A drawer or a panel has content as a page does. */
const isWorkedAsAWhole = (layer: OpenLayer): boolean =>
  isPopup(layer) && (layer.kind !== "dialog" || (layer.invoker !== undefined && isField(layer.invoker.node)));

const isPartOfLayer = (state: State, { id }: NodeFacts): boolean =>
  state.layers.some(
    (layer) => contains(state, id, layer.node) || (isWorkedAsAWhole(layer) && isInside(state, layer, id)),
  );

/** Labels, backdrops, a card round a link and the parts of a control are clickable for the mouse's convenience. */
function suggestsOnlyClick(state: State, node: NodeFacts): boolean {
  const { id } = node;
  // An icon may be transparent until the pointer is over it.
  if (node.suggestsClick ? !isRendered(state, id) : !(node.delegatesClick && isShown(state, id))) return false;
  if (!isInFront(state, id) || isDisabled(state, id)) return false;
  return !isPartOfControl(state, node) && !isPartOfLayer(state, node) && canRuleOutRivals(state, node);
}

/** A control in what is hovered that opens something may well show the same. */
const suggestsOnlyHover = (state: State, node: NodeFacts): boolean =>
  node.suggestsHover === true &&
  isShown(state, node.id) &&
  isInFront(state, node.id) &&
  !subtree(state, node.id).some((inner) => opensSomething(inner) && isShown(state, inner.id));

const pointerProbes = stepDomain("pointerProbes", (step) => {
  if (!("probe" in step.action) || step.observation.probe === undefined) return [];
  const { kind, target } = step.action.probe;
  const element = kind === "click" || kind === "hover" ? locate(step.before, target) : undefined;
  if (!element || (kind === "click" && servesComparison(step))) return [];
  if (!(kind === "click" ? suggestsOnlyClick : suggestsOnlyHover)(step.before, element)) return [];
  const hovered = kind === "hover" ? hoveredBy(step, element) : undefined;
  const pair = kind === "click" ? pairOf(step.before, element, tabStops(step.before)) : undefined;
  const neighbour = kind === "click" && !pair ? neighbourOf(step, element) : undefined;
  const isVague = kind === "click" && mayBeAnyClick(step, element);
  const acts = surelyActs(step);
  const isOnlyLook = !acts && restylesChoices(step, element);
  const isLoneLook = isOnlyLook && !isOneOfChoices(step.before, element);
  const isRowLook = isOnlyLook && element.role === "row";
  const isLookBesideStop = isOnlyLook && hasChooserBeside(step.before, element);
  const hasChanger = kind === "click" && holdsChanger(step.before, element);
  const mayRepeatChanger = hasChanger && !opensItem(step, element);
  const isOnlyAddress = kind === "click" && !acts && !isOnlyLook && onlyNotesAddress(step, element);
  const rivals = kind === "click" ? rivalsIn(step.before, element) : [];
  const box = kind === "click" ? keyedBoxOf(step.before, element) : undefined;
  const looks = { isOnlyLook, isLoneLook, isRowLook, isLookBesideStop };
  return [
    {
      element,
      hovered,
      pair,
      neighbour,
      box,
      isVague,
      isOnlyAddress,
      hasChanger,
      mayRepeatChanger,
      rivals,
      own: target,
      ...looks,
    },
  ];
});

/** Only an ancestor's listener suggested the row, and nothing that came of the click is plainly about it. */
function mayBeAnyClick(step: Transition, element: NodeFacts): boolean {
  if (element.suggestsClick) return false;
  const { shown, gained } = changesOutside(step);
  const words = labelOf(element).match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const isAboutIt =
    gained.some(({ text }) => words.some((word) => says(text, word))) ||
    step.altered.some(({ to }) => contains(step.after, element.id, to.id)) ||
    !isShown(step.after, element.id);
  return !isAboutIt && shown.length === 0 && !effectOf(step).address;
}

/** For a click that did nothing for certain. */
const onlyNotesAddress = (step: Transition, { suggestsClick }: NodeFacts): boolean =>
  suggestsClick === true && changesUrl(step);

/** A click anywhere outside them puts some panels away. */
const onlyHides = (step: Transition, element: NodeFacts): boolean =>
  mayBeAnyClick(step, element) && step.gained.length === 0 && !step.reordered;

/** Any click takes focus from where it was, and a field may then show its error or a menu fold. */
function onlyBlurs(step: Transition, element: NodeFacts): boolean {
  const { before, after, shown, hidden, gained, altered } = step;
  const around = lineage(before, before.focus?.node).findLast(
    (box) => !contains(before, box.id, element.id) && (box.tag === "form" || holdsOneWidget(before, box)),
  );
  const changed = [
    ...[...shown, ...gained].map(({ node }) => node),
    ...hidden.map(({ node, parent }) => node ?? parent),
    ...altered.map(({ to }) => to.id),
  ];
  const isAround = (id: NodeId | undefined): boolean =>
    contains(before, around?.id, id) || contains(after, around?.id, id);
  return changed.length > 0 && changed.every(isAround) && !effectOf(step).address;
}

const pointerActed = outcomeAtom("pointerActed", (step, element: NodeFacts, hovered: Hovered | undefined) => {
  if (probeOf(step.action, "hover")) return hovered !== undefined;
  const isSure = surelyActs(step);
  const acts = isSure ? !onlyBlurs(step, element) && !onlyHides(step, element) : onlyNotesAddress(step, element);
  if (acts || restylesChoices(step, element)) return true;
  // What changed may be the page's own doing, or the click's.
  return !isSure && step.observation.events.some(({ background }) => background === "maybe") ? undefined : false;
});

const stopDoesTheSame = outcomeAtom("stopDoesTheSame", (step, hovered: Hovered | undefined) => {
  const addresses = addressesReached(step);
  return tabStops(step.before).some(
    (stop) => addresses.includes(stop.href ?? "") || (hovered && equivalent(hovered.revealed, stop)),
  );
});

function worksStop({ before, observation, trail, altered }: Transition): boolean {
  const touched = new Set([
    ...eventsOf(observation, "click").map(({ node }) => node),
    ...trail,
    ...altered.filter(({ from, to }) => from.name === to.name).map(({ to }) => to.id),
  ]);
  return tabStops(before).some((stop) => touched.has(stop.id) && (isControl(stop) || isComposite(stop)));
}

function isPartOfCombobox(state: State, element: NodeFacts): boolean {
  const widget = widgetOf(state, element);
  return widget?.role === "combobox" && widget.tag !== "select";
}

function dismissesMessage({ shown, hidden }: Transition, element: NodeFacts): boolean {
  const label = labelOf(element);
  const isSentence = label.includes(" ") && hidden.some(({ text }) => text === label);
  return shown.length === 0 && (isSentence || MESSAGE_ROLES.has(element.role));
}

/** A wrapper that listens on behalf of the one thing in it, or a list for its items, is probed through those. */
function isWorthAClick(state: State, node: NodeFacts): boolean {
  const isServed = (inner: NodeFacts): boolean => labelOf(inner) === labelOf(node) || (isItem(inner) && !isItem(node));
  return (
    suggestsOnlyClick(state, node) &&
    !descendants(state, node.id).some(
      (inner) => isServed(inner) && inner.unseen === node.unseen && suggestsOnlyClick(state, inner),
    )
  );
}

function leadsOf(state: State, alike: NodeFacts[], kind: "click" | "hover"): Lead[] {
  const suggests = kind === "click" ? isWorthAClick : suggestsOnlyHover;
  return alike
    .slice(0, CONSIDERED_PER_TEMPLATE)
    .filter((node) => suggests(state, node))
    .slice(0, PROBES_PER_TEMPLATE[kind])
    .map((node, i) => ({
      sample: `${kind} ${node.signature} ${i}${node.unseen ?? ""}`,
      action: { probe: { kind, target: locatorOf(state, node) } },
    }));
}

export const pointerOnlyControl = property({
  id: "pointer-only-control",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  pattern: "button",
  title: "What the pointer can do, the keyboard can do",
  problem: "Control works only by pointer",
  severity: "critical",
  causes: ["click-listener"],
  harm: "A keyboard or screen-reader user cannot reach this function at all, and may never learn that it is there.",
  fix: "Make it a <button> or an <a href>. Show on :focus-within whatever is shown on :hover.",
  example: '<button type="button" onclick="nextPage()">Next</button>',
  appliesTo: pointerProbes,
  expects: ({ element, hovered, pair, neighbour, box }) =>
    next(
      implies(
        pointerActed(element, hovered),
        or(
          stopDoesTheSame(hovered),
          weakUntil(awaitsArrows(box), actsLikeNamesake(pair)),
          actsLikeNeighbour(neighbour),
          showsOnFocusToo(hovered),
        ),
      ),
    ),
  exceptions: {
    worksStop: {
      reason: "The click only pressed, focused or set a control that Tab reaches.",
      applies: ({ hovered }, step) => !hovered && worksStop(step),
    },
    comboboxPart: {
      reason: "A combobox's arrow and the buttons of its tokens do what its own keys do.",
      applies: ({ element, hovered }, { before }) => !hovered && isPartOfCombobox(before, element),
    },
    dismissal: {
      reason: "The click only closed a layer or put a message away, as a click anywhere near might.",
      applies: ({ element, hovered }, step) =>
        !hovered && (dismissesMessage(step, element) || !step.closed.every(isTooltip)),
    },
    roundControl: {
      reason: "A click on a row or a card does not open it, or leads where a link in it may lead too.",
      applies: ({ element, rivals }, step) => isConvenience(step, element, rivals),
    },
    hoverOpener: {
      reason: "A Tab stop beside what hovering shows, or one that names it, is there to open it.",
      applies: ({ hovered }) => hovered?.hasOpener === true,
    },
    hoverAlternative: {
      reason:
        "What hovering shows has a button beside it, is named like a Tab stop or is kept out of the Tab order on purpose. A key may do the same.",
      applies: ({ hovered }) => hovered?.isInDoubt === true,
      review: true,
    },
    anyClick: {
      reason: "A click on a row changed some text that does not mention the row, as a click anywhere might.",
      applies: ({ isVague }) => isVague,
      review: true,
    },
    ownControl: {
      reason:
        "A click on a row opened nothing, and may do what its switch, its toggle button or its delete button does.",
      applies: ({ mayRepeatChanger }) => mayRepeatChanger,
      review: true,
    },
    ownButton: {
      reason:
        "A click opens a row that holds a button which opens something too, or whose own click did not show that it does something else.",
      applies: hasUndecidedRival,
      review: true,
    },
    onlyAddress: {
      reason:
        "All that the click plainly did was replace the page's query, which some pages do at any click, or change its fragment as an older timer ran.",
      applies: ({ isOnlyAddress }) => isOnlyAddress,
      review: true,
    },
    loneLook: {
      reason: "A click changed only the look of an element that has no other like it, which may be an ornament.",
      applies: ({ isLoneLook }) => isLoneLook,
      review: true,
    },
    rowLook: {
      reason: "A click changed only the look of a table's row, which may be an aid to reading.",
      applies: ({ isRowLook }) => isRowLook,
      review: true,
    },
    lookBesideStop: {
      reason: "A click changed only a look, and a button or a field of choices beside it may do the same.",
      applies: ({ isLookBesideStop }) => isLookBesideStop,
      review: true,
    },
    keyedBox,
    undecidedNamesake,
  },
  experiment: {
    leads(state) {
      const clickCandidates = allNodes(state).filter(
        (node) => (node.suggestsClick || node.delegatesClick || node.suggestsHover) && !node.fencedOut,
      );
      const templates = [...Map.groupBy(clickCandidates, ({ signature, unseen }) => `${signature} ${unseen}`).values()];
      // A check probes only the first few, so guesses come last.
      const isGuess = (alike: NodeFacts[]): boolean =>
        !alike.some(({ suggestsClick, unseen }) => suggestsClick && !unseen);
      return [
        ...templates.filter((alike) => !isGuess(alike)).flatMap((alike) => leadsOf(state, alike, "click")),
        ...templates.flatMap((alike) => leadsOf(state, alike, "hover")),
        ...templates.filter(isGuess).flatMap((alike) => leadsOf(state, alike, "click")),
      ];
    },
    next: ({ pair, neighbour, hovered, box }, state, done) =>
      hovered && done === 0
        ? nextFocus(state, hovered)
        : (nextTrial(state, neighbour) ?? nextComparison(state, pair) ?? nextOnBox(state, box)),
    // Each element is held against its own neighbour, since a comparison that is not made spares nothing.
    sample({ element, hovered, neighbour }) {
      const { signature, name } = hovered?.revealed ?? element;
      return neighbour ? locatorKey(neighbour.own) : `${signature} ${withoutNumbers(name)}`;
    },
    refutedIfReached: true,
  },
  target: ({ element, hovered }) => hovered?.revealed ?? element,
  explain(binding, step) {
    const { element, hovered, isOnlyLook, hasChanger, rivals } = binding;
    if (hovered)
      return `${capitalise(describe(hovered.revealed))} appears only while the pointer is over ${describe(element)}, where a key should show it too.`;
    const fault = `A click on ${describe(element)} ${isOnlyLook ? "changes how the page looks" : "does something"}, but it ${hasNoRole(element) && element.tag !== "a" ? "has no role and " : ""}is no Tab stop`;
    if (hasUndecidedRival(binding, step)) return `${fault}. ${RIVALS_IN_DOUBT}`;
    const ownControls = rivals.length > 0 ? ` ${RIVALS_RULED_OUT}` : hasChanger ? ` ${OWN_JOBS}` : "";
    return `${fault}, and no control that Tab reaches does the same.${element.unseen ? " At rest it is transparent." : ""}${ownControls}${doubtByArrows(binding, step)}`;
  },
  judgesLeaving: true,
});
