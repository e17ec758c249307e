import { always, forEach, or } from "../../ltl/formula.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isControl } from "../../trace/roles.ts";
import { allNodes, contains, isDisabled, isExposed } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { areOfOneField } from "../words/focus.ts";
import { isProbe } from "../words/keys.ts";
import { isAtRest } from "../words/layers.ts";
import { stateAtom, stateDomain } from "../words/vocabulary.ts";

const controlsInSight = stateDomain("controlsInSight", (state) => {
  const isJudged = state.via !== undefined && !isProbe(state.via) && isAtRest(state);
  const fresh = isJudged ? (state.via?.fresh ?? []) : [];
  return fresh.filter((node) => node.inSight && !isDisabled(state, node.id)).map((control) => ({ control }));
});

const exposed = stateAtom("exposed", (state, control: NodeFacts) => isExposed(state, control.id));

const hasExposedTwin = stateAtom("hasExposedTwin", (state, control: NodeFacts) =>
  allNodes(state).some((node) => {
    if (node.id === control.id || !isControl(node)) return false;
    const isTwin =
      (control.href !== undefined && node.href === control.href) ||
      (control.name !== "" && node.name.includes(control.name)) ||
      contains(state, node.id, control.id) ||
      (!control.tabbable && areOfOneField(state, control, node));
    return isTwin && isExposed(state, node.id);
  }),
);

export const visibleControlExposed = property({
  id: "visible-control-exposed",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  title: "A control that is on screen is in the accessibility tree",
  harm: "A screen-reader or voice-control user is never offered a control that everyone else can use.",
  fix: "Remove aria-hidden from the control and from its ancestors. Use it on decoration only.",
  example: '<button><svg aria-hidden="true">…</svg> Share</button>',
  formula: always(forEach(controlsInSight, ({ control }) => or(exposed(control), hasExposedTwin(control)))),
  target: ({ control }) => control,
  explain: ({ control }) =>
    `${capitalise(describe(control))} is on screen, but aria-hidden keeps it from screen readers, and no exposed control does the same.`,
  yieldsTo: ["focus-never-hidden"],
});
