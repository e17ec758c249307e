import { or } from "../../ltl/formula.ts";
import { actsLikeNamesake, equivalent, nextComparison, pairOf, undecidedNamesake } from "../../model/equivalence.ts";
import { isProbe } from "../../model/keys.ts";
import { isAtRest } from "../../model/layers.ts";
import { exposed } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { areOfOneField, widgetOf } from "../../model/widgets.ts";
import { itemAt } from "../../trace/composite.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isComposite, isControl } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { allNodes, contains, isDisabled, isExposed, perVersion } from "../../trace/tree.ts";
import { property } from "../property.ts";

const exposedControls = perVersion((tree) =>
  allNodes(tree).filter((node) => isControl(node) && isExposed(tree, node.id)),
);

const controlsInSight = stateDomain("controlsInSight", (state) =>
  (state.via && !isProbe(state.via) && isAtRest(state) ? state.via.fresh : [])
    .filter((node) => node.inSight && !isDisabled(state, node.id))
    .map((control) => ({ control, pair: pairOf(state, control, exposedControls(state)) })),
);

const hasExposedEquivalent = stateAtom("hasExposedEquivalent", (state, control: NodeFacts) =>
  exposedControls(state).some((other) => equivalent(control, other) || contains(state, other.id, control.id)),
);

function isPartOfWidget(state: State, control: NodeFacts): boolean {
  const widget = widgetOf(state, control);
  if (widget && isComposite(widget) && !contains(state, widget.id, control.id)) return control.role === "button";
  const item = widget && isComposite(widget) && widget.role !== "toolbar" && itemAt(state, widget, control.parent);
  return item
    ? isExposed(state, item.id)
    : exposedControls(state).some((other) => areOfOneField(state, control, other));
}

const DAYS_OF_SHORTEST_MONTH = 28;

function isDayOfCalendar(state: State, control: NodeFacts): boolean {
  const isDay = ({ place, name }: NodeFacts): boolean => place === control.place && /(?<!\d)\d\d?(?!\d)/.test(name);
  return isDay(control) && exposedControls(state).filter(isDay).length >= DAYS_OF_SHORTEST_MONTH;
}

export const visibleControlExposed = property({
  id: "visible-control-exposed",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  title: "A control that is on screen is in the accessibility tree",
  problem: "Visible control is hidden from screen readers",
  severity: "serious",
  harm: "A screen-reader or voice-control user is never offered a control that everyone else can use.",
  fix: "Remove aria-hidden from the control and from its ancestors. Use it on decoration only.",
  example: '<button><svg aria-hidden="true">…</svg> Share</button>',
  appliesTo: controlsInSight,
  expects: ({ control, pair }) => or(exposed(control), hasExposedEquivalent(control), actsLikeNamesake(pair)),
  exceptions: {
    widgetPart: {
      reason: "A row's check box, a field's button or a tab list's arrow is for the pointer. Its widget is exposed.",
      applies: ({ control }, { after }) => !control.tabbable && isPartOfWidget(after, control),
    },
    otherMonth: {
      reason: "A calendar pads its weeks with days that are exposed when their own month is shown.",
      applies: ({ control }, { after }) => !control.tabbable && isDayOfCalendar(after, control),
    },
    dragHandle: {
      reason: "A button that is dragged and is no Tab stop may do nothing else, and other controls may move its item.",
      applies: ({ control }) => control.suggestsDrag !== undefined && control.role === "button" && !control.tabbable,
      review: true,
    },
    undecidedNamesake,
  },
  experiment: { next: ({ pair }, state) => nextComparison(state, pair), anyTime: true, suspects: () => true },
  target: ({ control }) => control,
  explain: ({ control }) =>
    `${capitalise(describe(control))} is on screen, but aria-hidden keeps it from screen readers, and no exposed control does the same.`,
  yieldsTo: ["focus-never-hidden"],
});
