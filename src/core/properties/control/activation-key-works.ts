import { and, implies, next, not, or, until, type Variable } from "../../ltl/formula.ts";
import { goesElsewhere, hasSideEffect, mayAct, surelyActs } from "../../model/effect.ts";
import { activates, activationsIn, pageKey, probed } from "../../model/keys.ts";
import { isModal, isOperablePopup } from "../../model/layers.ts";
import { type Formula, outcomeAtom, stateAtom, stepAtom, stepDomain } from "../../model/vocabulary.ts";
import { eventsOf } from "../../trace/change.ts";
import { compositeOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { isInside, isPopup } from "../../trace/layers.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { CHECKABLE_ROLES, isComposite, isControl } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { contains, descendants, isDisabled, nodeAt, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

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

/** Containers take clicks for what is inside them. */
const CONTAINER_ROLES = /panel|region|dialog|cell|row|application|main|document/;

const isRoleless = (node: NodeFacts): boolean =>
  node.suggestsClick === true && !isControl(node) && !isComposite(node) && !CONTAINER_ROLES.test(node.role);

/** A Tab stop with no role promises no key in particular, and an option takes Enter in one list and Space in another. */
const takesEitherKey = (node: NodeFacts): boolean => isRoleless(node) || node.role === "option";

export const activationKeysOf = (node: NodeFacts): string[] =>
  takesEitherKey(node) ? ["Enter"] : (KEYS_BY_ROLE[node.role] ?? []);

const isChosen = ({ role, states }: NodeFacts): boolean =>
  states.selected === "true" || states.current !== undefined || (role.endsWith("radio") && states.checked === "true");

/** An arrow left it unselected, so selection does not follow focus here. `combobox-commits` has a popup's options. */
function awaitsSelection(state: State, option: NodeFacts): boolean {
  const list = compositeOf(state, option.id);
  if (!list || option.states.selected !== "false" || state.layers.some(isPopup)) return false;
  return subtree(state, list.id).some(({ id }) => state.pressed.has(id));
}

function promisesKey(state: State, control: NodeFacts, key: string): boolean {
  if (!activationKeysOf(control).includes(key)) return false;
  if (isChosen(control) || control.states.readonly || isDisabled(state, control.id)) return false;
  if (control.role === "option") return awaitsSelection(state, control);
  // A click on a stop that holds controls may land on one of them.
  return !isRoleless(control) || !descendants(state, control.id).some((node) => node.focusable || isControl(node));
}

const clicksControl = ({ observation }: Transition, { id }: NodeFacts): boolean =>
  eventsOf(observation, "click").some(({ node }) => node === id);

/**
 * The key sent the control a click, and only the control's look changed. A Delete button that needs two presses does that.
 * A click now would be the second press and seem to work where the key did not, so the key is pressed again first.
 */
function awaitsSecondPress(step: Transition, control: NodeFacts): boolean {
  const { after, observation, shown } = step;
  const isClicked = clicksControl(step, control);
  const changes = [...shown, ...eventsOf(observation, "restyle")];
  return isClicked && !statesItsCheck(control) && changes.some(({ node }) => contains(after, control.id, node));
}

const roleKeys = stepDomain("roleKeys", (step) =>
  ("key" in step.action ? activationsIn(step) : [])
    .filter(({ control, key }) => promisesKey(step.before, control, key))
    .map(({ control, key }) => ({
      control,
      key,
      needsTwo: awaitsSecondPress(step, control),
      byKey: { wrote: step.observation.sentWrite === true, clicked: clicksControl(step, control) },
    })),
);

const checkChanges = ({ before, after, opened, observation }: Transition, { id }: NodeFacts): boolean =>
  nodeAt(before, id)?.states.checked !== nodeAt(after, id)?.states.checked ||
  opened.some(isModal) ||
  observation.effects.length > 0;

const statesItsCheck = (control: NodeFacts): boolean =>
  CHECKABLE_ROLES.has(control.role) && control.states.checked !== undefined;

/** A stop with no role may be a drop-down, which opens as a select does. */
const opensByArrow = (step: Transition, control: NodeFacts): boolean =>
  isRoleless(control) && pageKey(step) === "ArrowDown" && step.before.focus?.node === control.id;

/**
 * The browser itself scrolls only on Space, and not on a native button, so the page has answered the key. What was
 * moving already counts only if the control took the key, which may then have moved it further.
 */
function scrollsSomething(step: Transition, control: NodeFacts): boolean {
  if (pageKey(step) !== "Enter" && control.tag !== "button") return false;
  const tookKey = eventsOf(step.observation, "click").length > 0 || (step.prevented && !control.native);
  return eventsOf(step.observation, "scroll").some(({ underWay }) => !underWay || tookKey);
}

const acted = outcomeAtom("acted", (step, control: NodeFacts) => {
  if (statesItsCheck(control)) return checkChanges(step, control);
  if (scrollsSomething(step, control) || (step.observation.sentWrite && clicksControl(step, control))) return true;
  // An arrow that only moves on to the next stop does not do what the click does.
  return opensByArrow(step, control) ? surelyActs(step, control) : mayAct(step, control);
});

/** Another key that may work the control, or the same key once more. */
const isFurtherKey = (step: Transition, control: NodeFacts, key: string): boolean =>
  opensByArrow(step, control) ||
  (activates(step, control) && pageKey(step) === (takesEitherKey(control) ? "Space" : key));

const triesFurtherKey = stepAtom("triesFurtherKey", isFurtherKey);

/** Unknown after any other action, because the click was then not tried. */
const clicks = stepAtom("clicks", (step, control: NodeFacts, key: string) => {
  if (probed(step, "click", control)) return true;
  return isFurtherKey(step, control, key) ? false : undefined;
});

/** A click anywhere outside a popup closes it, so one on its own button does too. */
const dismissesPopup = ({ before, closed }: Transition, { id }: NodeFacts): boolean =>
  closed.some((layer) => isOperablePopup(layer) && !isInside(before, layer, id));

/** What the key did that is no sure effect: it sent a write, or it sent the control a click. */
interface ByKey {
  wrote: boolean;
  clicked: boolean;
}

/** Pressing the pointer anywhere puts some boxes away, also those that are not known for popups. */
function onlyPutsAway(step: Transition): boolean {
  const { shown, gained, hidden, altered, reordered, observation } = step;
  const others = shown.length + gained.length + altered.length + observation.effects.length;
  return hidden.length > 0 && others === 0 && !reordered && !goesElsewhere(step);
}

/** A write alone shows no more of the click than of a key that sent one too. */
const clickActed = outcomeAtom("clickActed", (step, control: NodeFacts, byKey: ByKey) => {
  if (!probed(step, "click", control)) return undefined;
  if (statesItsCheck(control)) return checkChanges(step, control);
  if (dismissesPopup(step, control) || (byKey.clicked && onlyPutsAway(step))) return undefined;
  return surelyActs(step, control) || (!byKey.wrote && hasSideEffect(step, "blocked-write"));
});

const isCheckable = stateAtom("isCheckable", (_, control: NodeFacts) => statesItsCheck(control));

/** A check box gets two clicks: the key may have changed the page's own record of its state, which the first undoes. */
const clicksDoNothing = (control: Variable<NodeFacts>, key: Variable<string>, byKey: Variable<ByKey>): Formula =>
  and(
    not(clickActed(control, byKey)),
    implies(and(isCheckable(control), clicks(control, key)), next(not(clickActed(control, byKey)))),
  );

export const activationKeyWorks = property({
  id: "activation-key-works",
  paperId: "L2-10",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "button",
  title: "A control answers to the keys of its role",
  problem: "Control ignores a key of its role",
  severity: "serious",
  causes: ["key", "click-listener"],
  harm: "The user reaches the control, presses the key that its role promises, and nothing happens.",
  fix: "Use the native element, which has its keys built in. Otherwise handle Enter and Space as the role's pattern says.",
  example: '<button type="button">Save</button> <!-- not <div role="button"> -->',
  appliesTo: roleKeys,
  expects: ({ control, key, byKey }) =>
    next(
      until(
        triesFurtherKey(control, key),
        or(acted(control), and(clicks(control, key), next(clicksDoNothing(control, key, byKey)))),
      ),
    ),
  experiment: {
    suspects: ({ control }) => !control.native || statesItsCheck(control),
    next({ control, key, needsTwo }, state, done) {
      const click = { probe: { kind: "click", target: locatorOf(state, control) } } as const;
      if (isRoleless(control)) return [{ key: "Space" }, { key: "ArrowDown" }, click][done];
      if (takesEitherKey(control)) return [{ key: "Space" }, click][done];
      return [needsTwo ? { key } : click, click][done];
    },
    sample: ({ control, key }) => `${control.signature} ${key}`,
  },
  target: ({ control }) => control,
  explain: ({ control, key }) =>
    `${takesEitherKey(control) ? "Enter and Space" : key} on ${describe(control)} ${statesItsCheck(control) ? "left it as it was" : "did nothing"}, though a click works. The key should do what the click does.`,
  grade: ({ control }) => (isRoleless(control) || control.role === "link" ? { basis: "wcag" } : undefined),
  judgesLeaving: true,
});
