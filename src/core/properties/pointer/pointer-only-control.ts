import { implies, next, or } from "../../ltl/formula.ts";
import { effectOf, surelyActs } from "../../model/effect.ts";
import {
  actsLikeNamesake,
  addressesReached,
  equivalent,
  nextComparison,
  pairOf,
  undecidedNamesake,
} from "../../model/equivalence.ts";
import { tabStops } from "../../model/focus.ts";
import { isTooltip } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { holdsOneWidget, widgetOf } from "../../model/widgets.ts";
import { probeOf } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInFront, isInside, isPopup } from "../../trace/layers.ts";
import { labelOf, locate, locatorOf } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { CELL_ROLES, isComposite, isControl, isDialog } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { allNodes, closest, contains, descendants, isDisabled, isShown, lineage, subtree } from "../../trace/tree.ts";
import { type Lead, property } from "../property.ts";

/** So many elements of one template are probed, from among its first few. */
const PROBES_PER_TEMPLATE = 2;
const CONSIDERED_PER_TEMPLATE = 10;

const isOperable = (node: NodeFacts): boolean => node.tabbable === true || isControl(node) || isComposite(node);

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

const isPartOfLayer = (state: State, { id }: NodeFacts): boolean =>
  state.layers.some((layer) => contains(state, id, layer.node) || (isPopup(layer) && isInside(state, layer, id)));

/** Labels, backdrops, a card round a link and the parts of a control are clickable for the mouse's convenience. */
function suggestsOnlyClick(state: State, node: NodeFacts): boolean {
  const { id } = node;
  if (!node.suggestsClick || !isShown(state, id) || !isInFront(state, id) || isDisabled(state, id)) return false;
  return !isPartOfControl(state, node) && !isPartOfLayer(state, node) && !descendants(state, id).some(isOperable);
}

/** A button beside what is hovered may well show the same thing. */
const suggestsOnlyHover = (state: State, node: NodeFacts): boolean =>
  node.suggestsHover === true &&
  isInFront(state, node.id) &&
  !subtree(state, node.id).some(({ role, states }) => role === "button" || states.expanded || states.haspopup);

const pointerProbes = stepDomain("pointerProbes", (step) => {
  if (!("probe" in step.action) || step.observation.probe === undefined) return [];
  const { kind, target } = step.action.probe;
  const element = locate(step.before, target);
  if (!element) return [];
  if (!(kind === "click" ? suggestsOnlyClick : suggestsOnlyHover)(step.before, element)) return [];
  const shown = kind === "hover" ? step.shown.flatMap(({ node }) => subtree(step.after, node)) : [];
  const revealed = shown.find((node) => isControl(node) && node.name !== "");
  const pair = kind === "click" ? pairOf(step.before, element, tabStops(step.before)) : undefined;
  return [{ element, revealed, pair }];
});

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

const pointerActed = outcomeAtom("pointerActed", (step, element: NodeFacts, revealed: NodeFacts | undefined) =>
  probeOf(step.action, "hover") ? revealed !== undefined : surelyActs(step) && !onlyBlurs(step, element),
);

const stopDoesTheSame = outcomeAtom("stopDoesTheSame", (step, revealed: NodeFacts | undefined) => {
  const addresses = addressesReached(step);
  return tabStops(step.before).some(
    (stop) => addresses.includes(stop.href ?? "") || (revealed && equivalent(revealed, stop)),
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
  const isAlert = element.role === "alert" || element.role === "status";
  return shown.length === 0 && (isSentence || isAlert);
}

/** A wrapper that listens on behalf of the one thing in it is probed through that. */
const isWorthAClick = (state: State, node: NodeFacts): boolean =>
  suggestsOnlyClick(state, node) &&
  !descendants(state, node.id).some((inner) => labelOf(inner) === labelOf(node) && suggestsOnlyClick(state, inner));

function leadsOf(state: State, alike: NodeFacts[], kind: "click" | "hover"): Lead[] {
  const suggests = kind === "click" ? isWorthAClick : suggestsOnlyHover;
  return alike
    .slice(0, CONSIDERED_PER_TEMPLATE)
    .filter((node) => suggests(state, node))
    .slice(0, PROBES_PER_TEMPLATE)
    .map((node, i) => ({
      sample: `${kind} ${node.signature} ${i}`,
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
  expects: ({ element, revealed, pair }) =>
    next(implies(pointerActed(element, revealed), or(stopDoesTheSame(revealed), actsLikeNamesake(pair)))),
  exceptions: {
    worksStop: {
      reason: "The click only pressed, focused or set a control that Tab reaches.",
      applies: ({ revealed }, step) => !revealed && worksStop(step),
    },
    comboboxPart: {
      reason: "A combobox's arrow and the buttons of its tokens do what its own keys do.",
      applies: ({ element, revealed }, { before }) => !revealed && isPartOfCombobox(before, element),
    },
    dismissal: {
      reason: "The click only closed a layer or put a message away, as a click anywhere near might.",
      applies: ({ element, revealed }, step) =>
        !revealed && (dismissesMessage(step, element) || !step.closed.every(isTooltip)),
    },
    hoverNamesake: {
      reason: "A Tab stop has the name of the control that hovering shows, and may do the same.",
      applies: ({ revealed }, { before }) => tabStops(before).some(({ name }) => name === revealed?.name),
      review: true,
    },
    undecidedNamesake,
  },
  experiment: {
    leads(state) {
      const clickCandidates = allNodes(state).filter(
        (node) => (node.suggestsClick || node.suggestsHover) && !node.fencedOut,
      );
      const templates = [...Map.groupBy(clickCandidates, ({ signature }) => signature).values()];
      return templates.flatMap((alike) => [...leadsOf(state, alike, "click"), ...leadsOf(state, alike, "hover")]);
    },
    next: ({ pair }, state) => nextComparison(state, pair),
    refutedIfReached: true,
  },
  target: ({ element, revealed }) => revealed ?? element,
  explain: ({ element, revealed }) =>
    revealed
      ? `${capitalise(describe(revealed))} appears only while the pointer is over ${describe(element)}, where a key should show it too.`
      : `A click on ${describe(element)} does something, but it ${/^(generic|none)$/.test(element.role) ? "has no role and " : ""}is no Tab stop, and no control that Tab reaches does the same.`,
  judgesLeaving: true,
});
