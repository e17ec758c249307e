import { next, or } from "../../ltl/formula.ts";
import { areOfOneField, tabStops } from "../../model/focus.ts";
import { isOperablePopup } from "../../model/layers.ts";
import { goToOnePlace } from "../../model/links.ts";
import { scrollsTabs } from "../../model/parts.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { compositeOf, itemsOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { withoutNumbers } from "../../trace/hash.ts";
import { isInFront, topModal } from "../../trace/layers.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import type { Walk } from "../../trace/ring.ts";
import { CHECKABLE_ROLES, isComposite, isControl, isGrid, takesText } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import {
  allNodes,
  closest,
  contains,
  descendants,
  isDisabled,
  isExposed,
  lineage,
  perVersion,
  subtree,
} from "../../trace/tree.ts";
import { property } from "../property.ts";

const isSameControl = (a: NodeFacts, b: NodeFacts): boolean =>
  (a.radioGroup !== undefined && a.radioGroup !== "" && a.radioGroup === b.radioGroup) ||
  goToOnePlace(a, b) ||
  (a.name !== "" && a.name === b.name);

/** Arrows reach the items of a composite, so it is the composite that needs a Tab stop. Grids have their own property. */
const isWidgetWithItems = (state: State, node: NodeFacts): boolean =>
  isComposite(node) && !isGrid(node) && itemsOf(state, node).some((item) => !isDisabled(state, item.id) && !item.faint);

function needsStop(state: State, node: NodeFacts, isScripted: boolean): boolean {
  if (node.unseen || node.faint || node.states.keyshortcuts || node.tag === "option") return false;
  // A read-only field that is kept out of the Tab order only carries a value.
  if (takesText(node) && node.role === "textbox" && node.states.readonly && !node.tabbable) return false;
  if (!(isWidgetWithItems(state, node) || isControl(node)) || compositeOf(state, node.parent)) return false;
  // Where Tab is left to the browser, a tabbable control that was not met has come since.
  if (!isScripted && subtree(state, node.id).some(({ tabbable }) => tabbable)) return false;
  return isExposed(state, node.id) && !isDisabled(state, node.id) && isInFront(state, node.id);
}

/** A trap, or a Tab that goes nowhere, keeps the walk from much that is reachable. Those have their own properties. */
function isCutShort(state: State, { open, stops }: NonNullable<Walk["ring"]>): boolean {
  const isStuck = stops.length === 1 && tabStops(state).length > 1;
  return !open && (isStuck || !topModal(state));
}

const hasOpenPopup = ({ layers }: State): boolean =>
  layers.some((layer) => isOperablePopup(layer) && layer.openedBy !== "itself");

const controlsOfWalkedRings = stepDomain("controlsOfWalkedRings", ({ before, after }) => {
  const { ring } = after.walk;
  if (!ring || before.walk.ring || isCutShort(after, ring) || hasOpenPopup(after) || after.page.fullscreen) return [];
  const met = new Set(ring.stops.map(({ id }) => id));
  return allNodes(after)
    .filter((node) => met.has(node.id) || needsStop(after, node, !ring.open))
    .map((control) => ({ control, stops: ring.stops }));
});

/** A field drives the list that it names with its own keys. A button only opens what it names. */
const drives = (state: State, stop: NodeFacts, control: NodeFacts): boolean =>
  stop.role !== "button" &&
  [...(stop.controls ?? []), ...(stop.owns ?? [])].some((id) => contains(state, id, control.id));

/** A twin shares a wrapper with its control this close to them. */
const TWIN_HEIGHT = 2;

const lettersOf = ({ name }: NodeFacts): string => name.replace(/[\s\p{Cf}]/gu, "").toLowerCase();

/** An arrow beside a section's header, say: it opens the same region, or its name is part of the header's. */
function doubles(state: State, stop: NodeFacts, control: NodeFacts): boolean {
  const opensTheSame = stop.states.expanded && control.controls?.some((id) => stop.controls?.includes(id));
  const isNamedAfter =
    stop.role === control.role && control.name !== "" && lettersOf(stop).includes(lettersOf(control));
  if (!opensTheSame && !isNamedAfter) return false;
  return lineage(state, control.parent)
    .slice(0, TWIN_HEIGHT)
    .some(({ id }) => contains(state, id, stop.id));
}

/** The boxes of a one-time code share a Tab stop, and typing goes from each to the next. */
const areBoxesOfOneCode = (stop: NodeFacts, control: NodeFacts): boolean =>
  takesText(stop) &&
  takesText(control) &&
  stop.parent === control.parent &&
  withoutNumbers(stop.name) === withoutNumbers(control.name);

/** A wrapper that takes the control's focus and clicks for it. Whether it takes keys is `activation-key-works`'s. */
const wraps = (state: State, stop: NodeFacts, control: NodeFacts): boolean =>
  stop.id === control.parent &&
  stop.suggestsClick === true &&
  descendants(state, stop.id).filter(isControl).length === 1;

const standsFor = (state: State, stop: NodeFacts, control: NodeFacts): boolean =>
  isSameControl(stop, control) ||
  wraps(state, stop, control) ||
  drives(state, stop, control) ||
  doubles(state, stop, control) ||
  areBoxesOfOneCode(stop, control);

/** Each control of a page is held against the same ring, and both may run to thousands. */
const rings = perVersion(() => new WeakMap<NodeFacts[], { holders: Set<NodeId>; controls: Set<NodeId> }>());

/** It is a stop, holds one, or is part of a control that is one. */
function nestsWithStop(state: State, control: NodeFacts, stops: NodeFacts[]): boolean {
  const ring = rings(state).get(stops) ?? {
    holders: new Set(stops.flatMap((stop) => [stop, ...lineage(state, stop.id)]).map(({ id }) => id)),
    controls: new Set(stops.filter(isControl).map(({ id }) => id)),
  };
  rings(state).set(stops, ring);
  return ring.holders.has(control.id) || closest(state, control.id, ({ id }) => ring.controls.has(id)) !== undefined;
}

const tabReachable = stateAtom(
  "tabReachable",
  (state, control: NodeFacts, stops: NodeFacts[]) =>
    nestsWithStop(state, control, stops) || stops.some((stop) => standsFor(state, stop, control)),
);

/** A dialog's first control, left out of the Tab order on purpose, is the close button that Escape stands for. */
function isCornerButton(state: State, button: NodeFacts): boolean {
  const first = subtree(state, topModal(state)?.wrapper).find(isControl);
  return first?.id === button.id && button.focusable === true && !button.tabbable;
}

/** A field's toggle, steppers and clear button, a tab list's arrows and a dialog's corner button do what a key does. */
const hasKeyOfItsOwn = stateAtom("hasKeyOfItsOwn", (state, control: NodeFacts, stops: NodeFacts[]) => {
  if (control.role !== "button") return false;
  const servesField = stops.some((stop) => !CHECKABLE_ROLES.has(stop.role) && areOfOneField(state, control, stop));
  return servesField || scrollsTabs(state, control) || isCornerButton(state, control);
});

export const controlReachable = property({
  id: "control-reachable",
  paperId: "L1-07",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  title: "Tab reaches every control",
  harm: "A keyboard user can see or hear the control, and cannot get to it.",
  fix: 'Use a native <button> or <a href>, or give the element tabindex="0". A focus trap must know of every control inside it.',
  example: '<div role="button" tabindex="0">Export</div>',
  appliesTo: controlsOfWalkedRings,
  expects: ({ control, stops }) => next(or(tabReachable(control, stops), hasKeyOfItsOwn(control, stops))),
  experiment: {
    walk: "ring",
    refutedIfReached: true,
  },
  target: ({ control }) => control,
  explain: ({ control, stops }, { after }) =>
    `Tab went round all ${stops.length} stops of ${topModal(after) ? "the dialog" : "the page"} and never reached ${describe(control)}.`,
  // An editor's toolbar has a shortcut of its own, such as Alt+F10, which only a person can look up.
  grade({ control, stops }, { after }) {
    const application = closest(after, control.id, ({ role }) => role === "application");
    const isEditor = ({ id, field }: NodeFacts): boolean =>
      field?.type === "rich" && contains(after, application?.id, id);
    return stops.some(isEditor) ? { tier: "review" } : undefined;
  },
});
