import { always, forEach, implies, next } from "../../ltl/formula.ts";
import { probeOf } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInFront, isInside, isPopup } from "../../trace/layers.ts";
import { labelOf, locate, locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isComposite, isControl, isDialog } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { allNodes, closest, contains, descendants, isDisabled, isShown, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { changesUrl, surelyActs } from "../words/feedback.ts";
import { tabStops } from "../words/focus.ts";
import { isTooltip } from "../words/layers.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

/** Probes for one template, and for one state. */
const PROBES_PER_TEMPLATE = 2;

const isOperable = (node: NodeFacts): boolean => node.tabbable === true || isControl(node) || isComposite(node);

/** Labels, backdrops, a card round a link and the parts of a control are clickable for the mouse's convenience. */
function suggestsOnlyClick(state: State, node: NodeFacts): boolean {
  if (!node.suggestsClick || !isShown(state, node.id) || !isInFront(state, node.id) || isDisabled(state, node.id))
    return false;
  const isPartOfControl = closest(
    state,
    node.id,
    (above) =>
      above.tag === "label" ||
      isControl(above) ||
      (above.focusable && (above.tabbable || !isDialog(above)) && above.id === node.id) ||
      (isComposite(above) && subtree(state, above.id).some(({ tabbable }) => tabbable)),
  );
  const isLayer = state.layers.some(
    (layer) => contains(state, node.id, layer.node) || (isPopup(layer) && isInside(state, layer, node.id)),
  );
  return !isPartOfControl && !isLayer && !descendants(state, node.id).some(isOperable);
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

const pointerActed = outcomeAtom("pointerActed", (step, revealed: NodeFacts | undefined) =>
  probeOf(step.action, "hover") ? revealed !== undefined : surelyActs(step),
);

/** The click only worked a control that keys can work, closed a layer, or went where a link or a twin goes. */
const keyboardEquivalent = outcomeAtom(
  "keyboardEquivalent",
  (step, element: NodeFacts, revealed: NodeFacts | undefined) => {
    const { before, after, observation } = step;
    const stops = tabStops(before);
    const label = labelOf(revealed ?? element);
    const destinations = [
      revealed?.href,
      changesUrl(step) && after.page.url,
      ...observation.effects.map((effect) => effect.kind === "navigation" && effect.url),
    ];
    if (stops.some(({ href, name }) => (href && destinations.includes(href)) || (label.length > 1 && name === label)))
      return true;
    if (revealed) return false;
    const worksStop = [
      ...eventsOf(observation, "click").map(({ node }) => node),
      ...step.trail,
      ...step.altered.filter(({ from, to }) => from.name === to.name).map(({ to }) => to.id),
    ].some((id) => stops.some((stop) => stop.id === id && (isControl(stop) || isComposite(stop))));
    // A message that a click anywhere on it puts away is no control.
    const dismissesItself =
      step.shown.length === 0 && label.includes(" ") && step.hidden.some(({ text }) => text === label);
    return worksStop || dismissesItself || step.closed.some((layer) => !isTooltip(layer));
  },
);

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
  formula: always(
    forEach(pointerProbes, ({ element, revealed }) =>
      next(implies(pointerActed(revealed), keyboardEquivalent(element, revealed))),
    ),
  ),
  target: ({ element, revealed }) => revealed ?? element,
  explain: ({ element, revealed }) =>
    revealed
      ? `${capitalise(describe(revealed))} appears only while the pointer is over ${describe(element)}, where a key should show it too.`
      : `A click on ${describe(element)} does something, but it has no role and is no Tab stop, and no control that Tab reaches does the same.`,
  leads(state) {
    const nominees = allNodes(state).filter((node) => (node.suggestsClick || node.suggestsHover) && !node.fencedOut);
    return [...Map.groupBy(nominees, ({ signature }) => signature).values()].flatMap((alike) =>
      (["click", "hover"] as const).flatMap((kind) =>
        alike
          .slice(0, 10)
          .filter((node) => (kind === "click" ? suggestsOnlyClick : suggestsOnlyHover)(state, node))
          .slice(0, PROBES_PER_TEMPLATE)
          .map((node, i) => ({
            sample: `${kind} ${node.signature} ${i}`,
            action: { probe: { kind, target: locatorOf(state, node) } },
          })),
      ),
    );
  },
  judgesLeaving: true,
  withdrawnIfReached: true,
});
