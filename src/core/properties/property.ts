import type { Binding, Binds } from "../ltl/formula.ts";
import type { Action } from "../trace/action.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State, Transition } from "../trace/state.ts";

export type Tier = "violation" | "review";
export type Basis = "wcag" | "aria" | "apg" | "best-practice" | "journey";

/** An action that would put a property to the test. Leads with the same `sample` need only one try. */
export interface Lead {
  sample: string;
  action: Action;
}

/** All that is known of one property. `B` is what its formula binds. */
export interface Property<B = Binding> {
  id: string;
  /** Its id in the A11yLTLNav paper. */
  paperId?: string;
  tier: Tier;
  basis: Basis;
  wcag: string[];
  /** The name of its pattern in the ARIA Authoring Practices Guide. */
  pattern?: string;
  title: string;
  harm: string;
  fix: string;
  example?: string;
  formula: Binds<State, Transition, B>;
  /** The element that a finding is about. Its signature makes the finding's id. */
  target(binding: B): NodeFacts;
  /** What happened and what should have. `step` is the one that decided it. */
  explain(binding: B, step: Transition): string;
  /** For the cases that are less sure, or that another standard forbids. */
  grade?(binding: B, step: Transition): { tier?: Tier; basis?: Basis } | undefined;
  /** The next action that would settle an open obligation, once `done` of them have been taken. */
  followUp?(binding: B, state: State, done: number): Action | undefined;
  /**
   * The trigger alone is a sign of the fault. Watch, which takes no follow-up, then shows it for review, so that the user
   * can have it confirmed.
   */
  isTelling?(binding: B, state: State): boolean;
  /** Its follow-ups can begin at any time, and not only straight after the trigger. */
  followsUpLater?: true;
  /** It is judged on an unbroken run of Tabs, so a replay must walk the ring too. */
  needsWalk?: "ring" | "last-two";
  /** Obligations with the same sample need only one follow-up. By default, the target's signature and name. */
  sample?(binding: B): string;
  /** Probes that this state calls for. */
  leads?(state: State): Lead[];
  /** One cause, one finding: it is not reported where one of these is, for the same action or the same target. */
  yieldsTo?: string[];
  /** Leaving the page is the fault itself here. For all others it makes the verdict inconclusive. */
  judgesLeaving?: true;
  /** A finding is withdrawn when keys reach its target after all, by any route. */
  withdrawnIfReached?: true;
  /** A finding is withdrawn when the browser's own accessibility tree has a name for its target. */
  withdrawnIfNamed?: true;
}

/** Checks the parts against what the formula binds, then forgets that type, so that properties fit in one list. */
export const property = <B>(definition: Property<B>): Property => definition as Property;
