import { always, type Binding, type Binds, type Domain, forEach, type Variables } from "../ltl/formula.ts";
import type { Formula } from "../model/vocabulary.ts";
import type { Action, Locator } from "../trace/action.ts";
import type { Condition } from "../trace/conditions.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State, Transition } from "../trace/state.ts";
import type { Severity } from "./severity.ts";

export type Tier = "violation" | "review";
export type Basis = "wcag" | "aria" | "apg" | "best-practice" | "journey";

/**
 * Where to look for the cause of a property's faults.
 *
 * - `key`: what cancelled the triggering key, or stopped it on its way.
 * - `focus`: what last moved focus, or removed, hid or disabled the element that had it.
 * - `change`: what last changed the target, such as by showing it.
 * - `handler`: the listener that handled the triggering action.
 * - `click-listener`, `key-listener`: the nearest such listener on or above the target.
 * - `layer-listener`: a key listener on or above the target, or one that was added to the whole page as the target opened.
 * - `component`: the custom element whose shadow root holds the target.
 */
export type CauseSource =
  "key" | "focus" | "change" | "handler" | "click-listener" | "key-listener" | "layer-listener" | "component";

/** A case that the rule does not hold against a page. It is tested on the step that triggered the rule. */
export interface Exception<B> {
  /** A sentence for docs/properties.md: what the case is, and why it is no fault. */
  reason: string;
  applies(binding: B, step: Transition): boolean;
  /** Only a person can tell, so the finding is reported for review. It is tested on the step that decided. */
  review?: true;
}

/** An action that would trigger a property. Leads with the same `sample` need only one try. */
export interface Lead {
  sample: string;
  /** Where focus must be first. Only the explorer takes such a lead: `check` goes nowhere that its keys did not. */
  at?: Locator;
  action: Action;
}

/** The actions that decide a property, where the keys that were pressed anyway do not. */
export interface Experiment<B = Binding> {
  /** The Tabs that must come before the trigger, in a replay too: a whole lap, or the last two stops. */
  walk?: "ring" | "last-two";
  /** Actions that would trigger it in this state, and that the explorer would not take otherwise. */
  leads?(state: State): Lead[];
  /** The next action after the trigger, once `done` have been taken. */
  next?(binding: B, state: State, done: number): Action | undefined;
  /** `next` may begin at any later step, and not only straight after the trigger. */
  anyTime?: true;
  /** Bindings with the same sample need only one try. By default, the target's signature and name. */
  sample?(binding: B): string;
  /** The trigger alone suggests the fault. Watch takes no actions, so it shows such a case for review. */
  suspects?(binding: B, state: State): boolean;
  /** The finding is withdrawn if keys reach its target later in the run, by any route. */
  refutedIfReached?: true;
}

/** All that is known of one property. `B` is what its formula binds. */
export interface Property<B = Binding> {
  id: string;
  /** Its id in the A11yLTLNav paper. */
  paperId?: string;
  tier: Tier;
  basis: Basis;
  wcag: string[];
  /** It is judged under this condition, and is off when the condition is. */
  condition?: Condition;
  /** The name of its pattern in the ARIA Authoring Practices Guide. */
  pattern?: string;
  /** What should be so: "Closing a dialog returns focus to what opened it". */
  title: string;
  /** What is wrong, as the heading of a finding: "Dialog drops focus when it closes". By default, "Fails:" and the title. */
  problem?: string;
  /**
   * `critical`: the user cannot go on, or cannot use a control at all. `serious`: they lose their place, or are not told
   * what they need. `moderate`: there is a way round. `minor`: it costs a little time. By default a violation is
   * serious, and a review finding moderate.
   */
  severity?: Severity;
  /** Where to look for the responsible code, the likeliest first. Leave it out for a fault of markup or style. */
  causes?: CauseSource[];
  harm: string;
  fix: string;
  example?: string;
  formula: Binds<State, Transition, B>;
  exceptions?: Record<string, Exception<B>>;
  experiment?: Experiment<B>;
  /** The element that a finding is about. Its signature makes the finding's id. */
  target(binding: B): NodeFacts;
  /** What happened and what should have. `step` is the one that decided it. */
  explain(binding: B, step: Transition): string;
  /** Another tier or basis, for the cases that another standard forbids, or the criteria that this case fails. */
  grade?(binding: B, step: Transition): { tier?: Tier; basis?: Basis; wcag?: string[] } | undefined;
  /** It is not reported where one of these is, for the same action or the same target: they share a cause. */
  yieldsTo?: string[];
  /** It is judged on a step that leaves the page. For other properties such a step is inconclusive. */
  judgesLeaving?: true;
}

interface Definition<B> extends Omit<Property<NoInfer<B>>, "formula"> {
  /** When the rule is triggered, and the elements concerned. */
  appliesTo: Domain<State, Transition, B>;
  /** What must be true of each. */
  expects(variables: Variables<NoInfer<B>>): Formula;
}

/** Checks the parts against what the domain binds, then forgets that type, so that properties fit in one list. */
export function property<B extends object>({ appliesTo, expects, ...rest }: Definition<B>): Property {
  const isNarrowed = Object.values(rest.exceptions ?? {}).some(({ review }) => !review);
  const domain = isNarrowed ? { ...appliesTo, name: `${appliesTo.name} − exceptions` } : appliesTo;
  return { ...rest, formula: always(forEach(domain, expects)) } as Property;
}
