/** `tabwitness/logic`: what a team writes its own properties with. */
import { type Formula as AnyFormula, type Binds, type Domain, type Truth, vocabulary } from "../core/ltl/formula.ts";
import { type Activation, activationsIn } from "../core/model/keys.ts";
import { freshlyExposed } from "../core/model/page.ts";
import type { Property as Whole } from "../core/properties/property.ts";
import { keyOf } from "../core/trace/action.ts";
import { asSpoken, mentions } from "../core/trace/checkpoint.ts";
import { activeItem } from "../core/trace/composite.ts";
import type { OpenLayer } from "../core/trace/layers.ts";
import { labelOf } from "../core/trace/locate.ts";
import type { NodeFacts } from "../core/trace/node.ts";
import { speechOf } from "../core/trace/speech.ts";
import type { State, Transition } from "../core/trace/state.ts";
import { allNodes, isExposed } from "../core/trace/tree.ts";

export { always, and, eventually, forEach, implies, next, not, or, until, weakUntil } from "../core/ltl/formula.ts";
export { print } from "../core/ltl/print.ts";
export { feedback } from "../core/model/feedback.ts";
export { exposedFocus, focusInside } from "../core/model/focus.ts";
export { capitalise, describe, describeLayer } from "../core/trace/describe.ts";
export { focused } from "../core/trace/state.ts";
export { allNodes, closest, contains, descendants, isExposed } from "../core/trace/tree.ts";
export type { Activation, NodeFacts, OpenLayer, State, Transition, Truth };
export { speechOf };

export type Formula = AnyFormula<State, Transition>;
export type Property = Whole;

type Defaulted = "tier" | "basis" | "wcag";
export type PropertyDefinition<B> = Pick<
  Whole<B>,
  "id" | "title" | "problem" | "severity" | "causes" | "harm" | "fix" | "example" | "target" | "explain" | "grade"
> &
  Partial<Pick<Whole<B>, Defaulted>> & { formula: Binds<State, Transition, B> };

/** Unless it says otherwise, it is a violation of the team's own practice, related to no WCAG criterion. */
export const defineProperty = <B>(definition: PropertyDefinition<B>): Property =>
  ({ tier: "violation", basis: "best-practice", wcag: [], ...definition }) as Property;

const words = vocabulary<State, Transition>();
export const { stateDomain, stepDomain } = words;

/** A promise or a null would otherwise count as true, and the rule would pass without a word. */
const strictly =
  <A extends unknown[]>(name: string, test: (...values: A) => Truth) =>
  (...values: A): Truth => {
    const truth = test(...values);
    if (truth === undefined || typeof truth === "boolean") return truth;
    throw new Error(`The atom ${name} must return true, false or undefined, and returned ${String(truth)}.`);
  };

export const stateAtom: typeof words.stateAtom = (name, test) => words.stateAtom(name, strictly(name, test));
export const stepAtom: typeof words.stepAtom = (name, test) => words.stepAtom(name, strictly(name, test));

/** A fact about the step that led to this state. Under `next`, that is what the triggering key did. */
export const outcomeAtom = <A extends unknown[]>(
  name: string,
  test: (step: Transition, ...values: A) => Truth,
): ReturnType<typeof stateAtom<A>> => stateAtom<A>(name, ({ via }, ...values) => via && test(via, ...values));

/** Text stands for whole words anywhere in what is tested, in any case. */
export type Pattern = string | RegExp;

/** A `name` that is text is the whole name, in any case. */
export interface Query {
  role?: string;
  name?: Pattern;
}

const printPattern = (pattern: Pattern): string =>
  typeof pattern === "string" ? JSON.stringify(pattern) : String(pattern);

const printQuery = ({ role, name }: Query): string => [role, name && printPattern(name)].filter(Boolean).join(" ");

/** Unlike `test`, `search` keeps no position between calls. */
const isIn = (text: string, pattern: Pattern): boolean =>
  typeof pattern === "string" ? mentions(text, pattern) : text.search(pattern) >= 0;

export const matches = (node: NodeFacts, { role, name }: Query): boolean =>
  (role === undefined || node.role === role) &&
  (name === undefined ||
    (typeof name === "string" ? asSpoken(labelOf(node)) === asSpoken(name) : isIn(labelOf(node), name)));

export const activations = (query: Query = {}): Domain<State, Transition, Activation> =>
  stepDomain(`activations(${printQuery(query)})`, (step) =>
    activationsIn(step).filter(({ control }) => matches(control, query)),
  );

/** Each press of the key while focus is on such a control. */
export const presses = (key: string, query: Query = {}): Domain<State, Transition, { control: NodeFacts }> =>
  stepDomain(`presses(${[key, printQuery(query)].filter(Boolean).join(", ")})`, ({ action, before }) => {
    const control = keyOf(action) === key ? activeItem(before, before.focus?.node) : undefined;
    return control && matches(control, query) ? [{ control }] : [];
  });

/** Each such element, whenever it is new or has changed. */
export const elements = (query: Query): Domain<State, Transition, { element: NodeFacts }> =>
  stateDomain(`elements(${printQuery(query)})`, (state) =>
    freshlyExposed(state, (node) => matches(node, query)).map((element) => ({ element })),
  );

export const openedDialogs: Domain<State, Transition, { dialog: OpenLayer }> = stepDomain(
  "openedDialogs",
  ({ opened }) => opened.filter(({ kind }) => kind === "modal").map((dialog) => ({ dialog })),
);

/** A live region said it. */
export const announced = (pattern: Pattern): Formula =>
  outcomeAtom(`announced(${printPattern(pattern)})`, (step) =>
    step.announcements.some(({ text }) => isIn(text, pattern)),
  )();

/** A screen reader would say it, for a live region or for the control that has focus. */
export const spoken = (pattern: Pattern): Formula =>
  outcomeAtom(`spoken(${printPattern(pattern)})`, (step) => speechOf(step).some((text) => isIn(text, pattern)))();

export const focusOn = (query: Query): Formula =>
  stateAtom(`focusOn(${printQuery(query)})`, (state) => {
    const item = activeItem(state, state.focus?.node);
    return item !== undefined && matches(item, query);
  })();

export const exposed = (query: Query): Formula =>
  stateAtom(`exposed(${printQuery(query)})`, (state) =>
    allNodes(state).some((node) => matches(node, query) && isExposed(state, node.id)),
  )();
