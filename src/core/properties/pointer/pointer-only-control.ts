import { implies, next, or } from "../../ltl/formula.ts";
import { changesUrl, leavesPage, surelyActs } from "../../model/feedback.ts";
import { areOfOneField, tabStops } from "../../model/focus.ts";
import { isTooltip } from "../../model/layers.ts";
import { destinationOf } from "../../model/links.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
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
  // A roleless stop that takes clicks is `activation-key-works`'s, and so is all that is drawn inside it.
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
  if (kind === "click") return suggestsOnlyClick(step.before, element) ? [{ element, revealed: undefined }] : [];
  const revealed = step.shown
    .flatMap(({ node }) => subtree(step.after, node))
    .find((node) => isControl(node) && node.name !== "");
  return kind === "hover" && suggestsOnlyHover(step.before, element) ? [{ element, revealed }] : [];
});

/** What leaving a control changes is within this many of its ancestors. */
const BLUR_HEIGHT = 4;

/** Any click takes focus from where it was, and a field may then show its error or a menu fold. */
function onlyBlurs(step: Transition, element: NodeFacts): boolean {
  const { before, after, shown, hidden, gained, altered } = step;
  const around = lineage(before, before.focus?.node)
    .slice(0, BLUR_HEIGHT)
    .findLast(({ id }) => !contains(before, id, element.id));
  const changed = [
    ...[...shown, ...gained].map(({ node }) => node),
    ...hidden.map(({ node, parent }) => node ?? parent),
    ...altered.map(({ to }) => to.id),
  ];
  const isAround = (id: NodeId | undefined): boolean =>
    contains(before, around?.id, id) || contains(after, around?.id, id);
  return changed.length > 0 && changed.every(isAround) && !leavesPage(step) && !changesUrl(step);
}

const pointerActed = outcomeAtom("pointerActed", (step, element: NodeFacts, revealed: NodeFacts | undefined) =>
  probeOf(step.action, "hover") ? revealed !== undefined : surelyActs(step) && !onlyBlurs(step, element),
);

/** A Tab stop has the same words, or goes where the pointer went. */
const hasTwin = outcomeAtom("hasTwin", (step, element: NodeFacts, revealed: NodeFacts | undefined) => {
  const label = labelOf(revealed ?? element);
  const destinations = [
    revealed && destinationOf(revealed),
    changesUrl(step) && step.after.page.url,
    ...step.observation.effects.map((effect) => effect.kind === "navigation" && effect.url),
  ];
  const isTwin = ({ href, name }: NodeFacts): boolean =>
    (href !== undefined && destinations.includes(href)) || (label.length > 1 && name === label);
  return tabStops(step.before).some(isTwin);
});

/** The click pressed, focused or set a control that keys can work, or did what a list field's own keys do. */
function worksStop(step: Transition, element: NodeFacts): boolean {
  const { before, observation } = step;
  const touched = new Set([
    ...eventsOf(observation, "click").map(({ node }) => node),
    ...step.trail,
    ...step.altered.filter(({ from, to }) => from.name === to.name).map(({ to }) => to.id),
  ]);
  return tabStops(before).some(
    (stop) =>
      (touched.has(stop.id) && (isControl(stop) || isComposite(stop))) ||
      (stop.role === "combobox" && stop.tag !== "select" && areOfOneField(before, element, stop)),
  );
}

/** A message that a click anywhere on it puts away is no control. */
function dismissesMessage({ shown, hidden }: Transition, element: NodeFacts): boolean {
  const label = labelOf(element);
  const isSentence = label.includes(" ") && hidden.some(({ text }) => text === label);
  const isAlert = element.role === "alert" || element.role === "status";
  return shown.length === 0 && (isSentence || isAlert);
}

const isShortCut = outcomeAtom("isShortCut", (step, element: NodeFacts) => {
  if (!probeOf(step.action, "click")) return false;
  return worksStop(step, element) || dismissesMessage(step, element) || step.closed.some((layer) => !isTooltip(layer));
});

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
  harm: "A keyboard or screen-reader user cannot reach this function at all, and may never learn that it is there.",
  fix: "Make it a <button> or an <a href>. Show on :focus-within whatever is shown on :hover.",
  example: '<button type="button" onclick="nextPage()">Next</button>',
  appliesTo: pointerProbes,
  expects: ({ element, revealed }) =>
    next(implies(pointerActed(element, revealed), or(hasTwin(element, revealed), isShortCut(element)))),
  experiment: {
    leads(state) {
      const clickCandidates = allNodes(state).filter(
        (node) => (node.suggestsClick || node.suggestsHover) && !node.fencedOut,
      );
      const templates = [...Map.groupBy(clickCandidates, ({ signature }) => signature).values()];
      return templates.flatMap((alike) => [...leadsOf(state, alike, "click"), ...leadsOf(state, alike, "hover")]);
    },
    refutedIfReached: true,
  },
  target: ({ element, revealed }) => revealed ?? element,
  explain: ({ element, revealed }) =>
    revealed
      ? `${capitalise(describe(revealed))} appears only while the pointer is over ${describe(element)}, where a key should show it too.`
      : `A click on ${describe(element)} does something, but it ${/^(generic|none)$/.test(element.role) ? "has no role and " : ""}is no Tab stop, and no control that Tab reaches does the same.`,
  judgesLeaving: true,
});
