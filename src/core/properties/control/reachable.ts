import { next, or, weakUntil } from "../../ltl/formula.ts";
import { actsLikeNamesake, equivalent, nextComparison, pairOf, undecidedNamesake } from "../../model/equivalence.ts";
import { tabStops } from "../../model/focus.ts";
import { awaitsArrows, doubtByArrows, keyedBox, keyedBoxOf, nextOnBox } from "../../model/keyed-box.ts";
import { isOperablePopup } from "../../model/layers.ts";
import { arrowsReach, nextArrow, rovingOf } from "../../model/roving.ts";
import { awaitsClick, mayOnlyScroll, nextStripClick, stripEndOf } from "../../model/strip.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { areOfOneField, widgetOf, wraps } from "../../model/widgets.ts";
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
  holdsTabStop,
  isDisabled,
  isExposed,
  lineage,
  perVersion,
  subtree,
} from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Arrows reach the items of a composite, so it is the composite that needs a Tab stop. Grids have their own property. */
const isWidgetWithItems = (state: State, node: NodeFacts): boolean =>
  isComposite(node) && !isGrid(node) && itemsOf(state, node).some((item) => !isDisabled(state, item.id) && !item.faint);

function needsStop(state: State, node: NodeFacts, isScripted: boolean): boolean {
  if (node.unseen || node.faint || node.tag === "option") return false;
  if (!(isWidgetWithItems(state, node) || isControl(node)) || compositeOf(state, node.parent)) return false;
  // Unless a script handles Tab, a tabbable control that the lap did not meet was added during it.
  if (!isScripted && holdsTabStop(state, node.id)) return false;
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
    .map((control) => {
      const isMet = nestsWithStop(after, control, ring.stops);
      const pair = isMet ? undefined : pairOf(after, control, ring.stops);
      const roving = isMet || pair ? undefined : rovingOf(after, control, ring.stops);
      const stripEnd = isMet || pair || roving ? undefined : stripEndOf(after, control, ring.stops);
      const box = isMet || pair || roving || stripEnd ? undefined : keyedBoxOf(after, control);
      return { control, stops: ring.stops, pair, roving, stripEnd, box };
    });
});

/** A field drives the list that it names with its own keys. A button only opens what it names. */
const drives = (state: State, stop: NodeFacts, control: NodeFacts): boolean =>
  stop.role !== "button" &&
  [...(stop.controls ?? []), ...(stop.owns ?? [])].some((id) => contains(state, id, control.id));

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
    nestsWithStop(state, control, stops) ||
    stops.some((stop) => equivalent(control, stop) || drives(state, stop, control)),
);

/** An option in no list, beside a field, shows what has been chosen there. */
function servesWidget(state: State, part: NodeFacts): boolean {
  const widget = ["button", "option"].includes(part.role) ? widgetOf(state, part) : undefined;
  return widget !== undefined && !CHECKABLE_ROLES.has(widget.role);
}

const areBoxesOfOneCode = (state: State, a: NodeFacts, b: NodeFacts): boolean =>
  takesText(a) && takesText(b) && withoutNumbers(a.name) === withoutNumbers(b.name) && areOfOneField(state, a, b);

function isInEditor(state: State, control: NodeFacts, stops: NodeFacts[]): boolean {
  const application = closest(state, control.id, ({ role }) => role === "application");
  return stops.some(({ id, field }) => field?.type === "rich" && contains(state, application?.id, id));
}

/** It is out of the Tab order on purpose, in one of a list's rows, of which one is a Tab stop. */
function isLinkOfRow(state: State, { id, role, focusable, tabbable }: NodeFacts, stops: NodeFacts[]): boolean {
  const isRowOfStop = (row: NodeFacts): boolean =>
    /^(row|cell|listitem|article)$/.test(row.role) && stops.some(({ place }) => place === row.place);
  return role === "link" && focusable === true && !tabbable && closest(state, id, isRowOfStop) !== undefined;
}

export const controlReachable = property({
  id: "control-reachable",
  paperId: "L1-07",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  title: "Tab reaches every control",
  problem: "Tab does not reach a control",
  severity: "critical",
  causes: ["key", "click-listener"],
  harm: "A keyboard user can see or hear the control, and cannot get to it.",
  fix: 'Use a native <button> or <a href>, or give the element tabindex="0". A focus trap must know of every control inside it.',
  example: '<div role="button" tabindex="0">Export</div>',
  appliesTo: controlsOfWalkedRings,
  expects: ({ control, stops, pair, roving, stripEnd, box }) =>
    next(
      or(
        weakUntil(or(awaitsClick(stripEnd), awaitsArrows(box)), tabReachable(control, stops)),
        actsLikeNamesake(pair),
        arrowsReach(roving),
      ),
    ),
  exceptions: {
    shortcut: {
      reason: "The control names a key of its own in aria-keyshortcuts.",
      applies: ({ control }) => control.states.keyshortcuts !== undefined,
    },
    readOnlyValue: {
      reason: "A read-only text field outside the Tab order only shows a value.",
      applies: ({ control: { role, states, tabbable } }) => role === "textbox" && Boolean(states.readonly) && !tabbable,
    },
    widgetButton: {
      reason:
        "A field's toggle, steppers, clear button and chosen value, and a tab list's arrows, do what the widget's keys do.",
      applies: ({ control }, { after }) => servesWidget(after, control),
    },
    dialogCloseButton: {
      reason: "A dialog's first button, taken out of the Tab order on purpose, does what Escape does.",
      applies: ({ control: { id, role, focusable, tabbable } }, { after }) =>
        role === "button" &&
        focusable === true &&
        !tabbable &&
        subtree(after, topModal(after)?.wrapper).find(isControl)?.id === id,
    },
    codeBox: {
      reason: "The boxes of a one-time code share a Tab stop, and typing goes from each to the next.",
      applies: ({ control, stops }, { after }) => stops.some((stop) => areBoxesOfOneCode(after, control, stop)),
    },
    wrappedByStop: {
      reason: "A clickable box round the control takes focus for it. `activation-key-works` tests that box.",
      applies: ({ control, stops }, { after }) =>
        stops.some((stop) => stop.suggestsClick && wraps(after, stop, control)),
    },
    linkOfRow: {
      reason: "A list's rows take focus in place of their links, and a key on a row may follow its link.",
      applies: ({ control, stops }, { after }) => isLinkOfRow(after, control, stops),
      review: true,
    },
    editorToolbar: {
      reason: "An editor's toolbar may have a shortcut of its own, such as Alt+F10.",
      applies: ({ control, stops }, { after }) => isInEditor(after, control, stops),
      review: true,
    },
    stripEnd: {
      reason: "A button beside a strip of Tab stops only scrolled, or did nothing. Tab scrolls such a strip too.",
      applies: ({ stripEnd }, { after }) => mayOnlyScroll(after, stripEnd),
      review: true,
    },
    keyedBox,
    undecidedNamesake,
  },
  experiment: {
    walk: "ring",
    next: ({ pair, roving, stripEnd, box }, state, done) =>
      nextComparison(state, pair) ??
      nextArrow(state, roving, done) ??
      nextStripClick(state, stripEnd) ??
      nextOnBox(state, box),
    anyTime: true,
    suspects: () => true,
    refutedIfReached: true,
  },
  judgesLeaving: true,
  target: ({ control }) => control,
  explain: ({ control, stops, box }, step) =>
    `Tab went round all ${stops.length} stops of ${topModal(step.after) ? "the dialog" : "the page"} and never reached ${describe(control)}.${doubtByArrows({ box }, step)}`,
});
