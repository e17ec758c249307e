import { always, and, type Formula, forEach, implies, next, not, or, until, type Variable } from "../../ltl/formula.ts";
import { describe } from "../../trace/describe.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { CHECKABLE_ROLES, isComposite, isControl } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { isDisabled, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { mayAct, surelyActs } from "../words/feedback.ts";
import { activates, activationsIn, pageKey, probed } from "../words/keys.ts";
import { isModal } from "../words/layers.ts";
import { outcomeAtom, stateAtom, stepAtom, stepDomain } from "../words/vocabulary.ts";

const KEYS_BY_ROLE: Readonly<Record<string, string[]>> = {
  button: ["Enter", "Space"],
  tab: ["Enter", "Space"],
  link: ["Enter"],
  menuitem: ["Enter"],
  menuitemcheckbox: ["Enter"],
  menuitemradio: ["Enter"],
  checkbox: ["Space"],
  switch: ["Space"],
  radio: ["Space"],
};

/** A Tab stop with no role promises no key in particular, so either will do. */
const isRoleless = (node: NodeFacts): boolean =>
  node.suggestsClick === true &&
  !isControl(node) &&
  !isComposite(node) &&
  node.children.length === 0 &&
  !/panel|region|dialog|cell|row|application/.test(node.role);

export const activationKeysOf = (node: NodeFacts): string[] =>
  isRoleless(node) ? ["Enter"] : (KEYS_BY_ROLE[node.role] ?? []);

const roleKeys = stepDomain("roleKeys", (step) =>
  activationsIn(step).filter(({ control, key }) => {
    const { selected, checked, readonly, current } = control.states;
    const isChosen =
      selected === "true" || current !== undefined || (control.role.endsWith("radio") && checked === "true");
    const isByKey = "key" in step.action;
    return (
      isByKey &&
      activationKeysOf(control).includes(key) &&
      !isChosen &&
      !readonly &&
      !isDisabled(step.before, control.id)
    );
  }),
);

const checkChanges = ({ before, after, opened, observation }: Transition, { id }: NodeFacts): boolean =>
  nodeAt(before, id)?.states.checked !== nodeAt(after, id)?.states.checked ||
  opened.some(isModal) ||
  observation.effects.length > 0;

const statesItsCheck = (control: NodeFacts): boolean =>
  CHECKABLE_ROLES.has(control.role) && control.states.checked !== undefined;

const acted = outcomeAtom("acted", (step, control: NodeFacts) =>
  statesItsCheck(control) ? checkChanges(step, control) : mayAct(step, control),
);

const triesSpace = stepAtom(
  "triesSpace",
  (step, control: NodeFacts) => isRoleless(control) && pageKey(step) === "Space" && activates(step, control),
);

const clicks = stepAtom("clicks", (step, control: NodeFacts) => {
  if (probed(step, "click", control)) return true;
  return isRoleless(control) && pageKey(step) === "Space" && activates(step, control) ? false : undefined;
});

const clickActed = outcomeAtom("clickActed", (step, control: NodeFacts) => {
  if (!probed(step, "click", control)) return undefined;
  return statesItsCheck(control) ? checkChanges(step, control) : surelyActs(step, control);
});

const isCheckable = stateAtom("isCheckable", (_, control: NodeFacts) => statesItsCheck(control));

/** The key may have left the page's idea of a check mark out of step, so that the first click only puts that right. */
const clicksDoNothing = (control: Variable<NodeFacts>): Formula<State, Transition> =>
  and(not(clickActed(control)), implies(and(isCheckable(control), clicks(control)), next(not(clickActed(control)))));

export const activationKeyWorks = property({
  id: "activation-key-works",
  paperId: "L2-10",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "button",
  title: "A control answers to the keys of its role",
  harm: "The user reaches the control, presses the key that its role promises, and nothing happens.",
  fix: "Use the native element, which has its keys built in. Otherwise handle Enter and Space as the role's pattern says.",
  example: '<button type="button">Save</button> <!-- not <div role="button"> -->',
  formula: always(
    forEach(roleKeys, ({ control }) =>
      next(until(triesSpace(control), or(acted(control), and(clicks(control), next(clicksDoNothing(control)))))),
    ),
  ),
  target: ({ control }) => control,
  explain: ({ control, key }) =>
    `${isRoleless(control) ? "Enter and Space" : key} on ${describe(control)} ${statesItsCheck(control) ? "left it as it was" : "did nothing"}, though a click works. The key should do what the click does.`,
  grade: ({ control }) => (isRoleless(control) || control.role === "link" ? { basis: "wcag" } : undefined),
  followUp({ control }, state, done) {
    const click = { probe: { kind: "click", target: locatorOf(state, control) } } as const;
    return (isRoleless(control) ? [{ key: "Space" }, click] : [click, click])[done];
  },
  sample: ({ control, key }) => `${control.signature} ${key}`,
  judgesLeaving: true,
});
