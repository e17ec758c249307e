import { and, implies, next, not, or } from "../../ltl/formula.ts";
import { changesOutside, navigates } from "../../model/effect.ts";
import { announced, feedback } from "../../model/feedback.ts";
import { activates, activatesAgain, activationsIn, inTurn, isProbe, presses } from "../../model/keys.ts";
import { mayBeHints, openListOf } from "../../model/lists.ts";
import { didSomethingElse } from "../../model/popup-keys.ts";
import { describeRegion, type Toggled, toggledBeside } from "../../model/regions.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { ticksOthers } from "../../trace/layers.ts";
import { labelOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { Transition } from "../../trace/state.ts";
import { closest, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

const DISCLOSING_ROLES = ["button", "link", "generic", "heading", "menuitem"];

function mayDisclose(step: Transition, control: NodeFacts): boolean {
  const submits = step.observation.events.some(({ type }) => type === "invalid" || type === "submit");
  if (submits || [...step.opened, ...step.closed].some(({ kind }) => kind === "dialog")) return false;
  // A link to its own region may leave that fragment in the address.
  return control.target !== undefined || (DISCLOSING_ROLES.includes(control.role) && !navigates(step, control));
}

/** The focused field has opened its list of suggestions, and neither it nor a combobox round it has an expanded state. */
function statelessList(step: Transition): { control: NodeFacts; region: Toggled } | undefined {
  const { after, opened } = step;
  const { field, popup } = (opened.length > 0 && !isProbe(step) && openListOf(after)) || {};
  if (!field || !popup || !opened.includes(popup) || after.focus?.node !== field.id) return undefined;
  if (field.id !== popup.invoker?.node.id || closest(after, field.id, ({ states }) => states.expanded))
    return undefined;
  // ARIA gives a text field no expanded state. One that names its list, and an editor's mentions, need none.
  const isPlainField =
    /^(text|search|email|url)$/.test(field.field?.type ?? "") &&
    !field.controls &&
    !field.owns &&
    !field.states.haspopup;
  // A popup with no role that comes with focus alone may be a calendar.
  const isList = popup.kind === "listbox" || popup.openedBy === "key";
  return field.role === "combobox" || (isPlainField && isList)
    ? { control: field, region: { text: labelOf(popup.facts), open: true } }
    : undefined;
}

type Reveal = {
  control: NodeFacts;
  region: Toggled;
  /** The key that activated the control. Absent where a field opened its list. */
  key?: string;
  down: string;
};

const reveals = stepDomain("reveals", (step) => {
  const list = statelessList(step);
  const down = "ArrowDown";
  if (list) return [{ ...list, key: undefined, down }];
  return activationsIn(step).flatMap(({ control, key }): Reveal[] => {
    const region = mayDisclose(step, control) ? toggledBeside(step, control) : undefined;
    return region && !ticksOthers(step.before, step.after, control.id) ? [{ control, key, region, down }] : [];
  });
});

const opensList = outcomeAtom("opensList", (step) => statelessList(step) !== undefined);

const showsMereRows = outcomeAtom("showsMereRows", ({ after, opened }) =>
  opened.some((popup) => mayBeHints(after, popup)),
);

const answersArrow = outcomeAtom("answersArrow", didSomethingElse);

const hasState = (node: NodeFacts | undefined): boolean =>
  (node?.states.expanded ?? node?.states.pressed ?? node?.states.selected) !== undefined;

const exposesState = stateAtom(
  "exposesState",
  (state, control: NodeFacts) =>
    hasState(nodeAt(state, control.id) ?? control) || hasState(nodeAt(state, control.parent)),
);

/** Only a control that also undoes it is a disclosure. */
const undone = outcomeAtom("undone", (step, control: NodeFacts, region: Toggled) => {
  if (!activates(step, control)) return undefined;
  const { shown, hidden } = changesOutside(step, control);
  const isRenderedAgain = !step.after.nodes.has(control.id);
  const [came, went] = isRenderedAgain ? [step.gained, step.lost] : [shown, hidden];
  const [undoing, redoing] = region.open ? [went, came] : [came, went];
  return undoing.some(({ text }) => text === region.text) && redoing.length === 0;
});

export const disclosureExposesState = property({
  id: "disclosure-exposes-state",
  paperId: "L2-16",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "disclosure",
  title: "A control that shows and hides a region says which it is",
  problem: "Control does not say whether it is expanded",
  severity: "moderate",
  causes: ["handler"],
  harm: "A screen-reader user presses the control and hears nothing, so cannot tell that content has appeared.",
  fix: "Give the control aria-expanded and keep it current, or use <details> and <summary>.",
  example: '<button aria-expanded="false" aria-controls="sizes">Size guide</button>',
  appliesTo: reveals,
  expects: ({ control, region, down }) =>
    next(
      or(
        exposesState(control),
        announced(),
        and(opensList(), showsMereRows(), implies(presses(down), next(not(answersArrow())))),
        // What a field says of its own value tells nothing of its list.
        and(
          not(opensList()),
          or(feedback(control), implies(activatesAgain(control), next(not(undone(control, region))))),
        ),
      ),
    ),
  experiment: {
    suspects: () => true,
    next: ({ key, down }, _, done) => inTurn(done, key ?? down),
  },
  target: ({ control }) => control,
  explain: ({ control, region, key }) =>
    key
      ? `${capitalise(describe(control))} shows and hides ${describeRegion(region)}, but has no aria-expanded to say which it is.`
      : `${capitalise(describe(control))} opened a list of suggestions, but ${control.role === "combobox" ? "has no" : "is no combobox with"} aria-expanded to say so.`,
});
