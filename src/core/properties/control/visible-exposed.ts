import { or } from "../../ltl/formula.ts";
import { exposed } from "../../model/element.ts";
import { areOfOneField } from "../../model/focus.ts";
import { isProbe } from "../../model/keys.ts";
import { isAtRest } from "../../model/layers.ts";
import { goToOnePlace } from "../../model/links.ts";
import { scrollsTabs } from "../../model/parts.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { compositeOf, itemAt } from "../../trace/composite.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isControl } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { allNodes, contains, isDisabled, isExposed } from "../../trace/tree.ts";
import { property } from "../property.ts";

const controlsInSight = stateDomain("controlsInSight", (state) => {
  const isJudged = state.via !== undefined && !isProbe(state.via) && isAtRest(state);
  const fresh = isJudged ? (state.via?.fresh ?? []) : [];
  return fresh.filter((node) => node.inSight && !isDisabled(state, node.id)).map((control) => ({ control }));
});

const standsFor = (state: State, twin: NodeFacts, control: NodeFacts): boolean =>
  goToOnePlace(twin, control) ||
  (control.name !== "" && twin.name.includes(control.name)) ||
  contains(state, twin.id, control.id) ||
  (!control.tabbable && areOfOneField(state, control, twin));

const hasExposedTwin = stateAtom("hasExposedTwin", (state, control: NodeFacts) =>
  allNodes(state).some((node) => isControl(node) && standsFor(state, node, control) && isExposed(state, node.id)),
);

/** A row's check box or a tab list's arrows, which are drawn for the pointer: the widget exposes the same by itself. */
const isPartOfWidget = stateAtom("isPartOfWidget", (state, control: NodeFacts) => {
  const widget = compositeOf(state, control.parent);
  const isInItem =
    widget !== undefined && widget.role !== "toolbar" && isExposed(state, itemAt(state, widget, control.parent)?.id);
  return (isInItem && !control.tabbable) || scrollsTabs(state, control);
});

const DAYS_OF_SHORTEST_MONTH = 28;

/** A calendar fills its first and last weeks with days that are exposed when their own month is shown. */
const isDayOfOtherMonth = stateAtom("isDayOfOtherMonth", (state, control: NodeFacts) => {
  const isDay = ({ place, name }: NodeFacts): boolean => place === control.place && /(?<!\d)\d\d?(?!\d)/.test(name);
  if (control.tabbable || !isDay(control)) return false;
  return allNodes(state).filter((node) => isDay(node) && isExposed(state, node.id)).length >= DAYS_OF_SHORTEST_MONTH;
});

export const visibleControlExposed = property({
  id: "visible-control-exposed",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  title: "A control that is on screen is in the accessibility tree",
  harm: "A screen-reader or voice-control user is never offered a control that everyone else can use.",
  fix: "Remove aria-hidden from the control and from its ancestors. Use it on decoration only.",
  example: '<button><svg aria-hidden="true">…</svg> Share</button>',
  appliesTo: controlsInSight,
  expects: ({ control }) =>
    or(exposed(control), hasExposedTwin(control), isPartOfWidget(control), isDayOfOtherMonth(control)),
  target: ({ control }) => control,
  explain: ({ control }) =>
    `${capitalise(describe(control))} is on screen, but aria-hidden keeps it from screen readers, and no exposed control does the same.`,
  yieldsTo: ["focus-never-hidden"],
});
