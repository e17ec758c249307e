/** Runs the monitors of a list of properties, and puts their verdicts as plain data. */

import type { Binding } from "../ltl/formula.ts";
import { abandon, advance, type Monitor, monitorOf, type Resolution } from "../ltl/monitor.ts";
import { type Piece, printMarked } from "../ltl/print.ts";
import { leavesPage } from "../model/feedback.ts";
import { isActivation, isArrow, isTyping } from "../trace/action.ts";
import { hash } from "../trace/hash.ts";
import { messageOf } from "../trace/message-of.ts";
import type { NodeFacts } from "../trace/node.ts";
import { isUnsettled } from "../trace/observation.ts";
import type { State, Transition } from "../trace/state.ts";
import type { Basis, Property, Tier } from "./property.ts";

/** A property that failed, before anything is known of whether it fails again. */
export interface Fault {
  /** The finding's id: a hash of the property and the target's signature. */
  id: string;
  property: string;
  tier: Tier;
  basis: Basis;
  message: string;
  target: NodeFacts;
  formula: Piece[];
  /** How many steps before the deciding one it was triggered. */
  age: number;
  /** A fact of a state, which no particular action set off. */
  invariant: boolean;
}

export type Verdict = Resolution<State, Transition>["verdict"];

export interface Judgement {
  faults: Fault[];
  /** Every obligation that this step settled. */
  verdicts: { property: string; verdict: Verdict; age: number }[];
  /** Properties that threw, with the error. They are not run again. */
  errors: { property: string; message: string }[];
}

/** An obligation that is still open. */
export interface Pending {
  property: Property;
  binding: Binding;
  age: number;
}

/** A step may be judged several times, as its observation grows. Only the last judgement is committed. */
export interface MonitorPort {
  judge(step: Transition): Judgement | Promise<Judgement>;
  commit(): void;
}

export const findingId = (property: string, signature: string): string => hash(`${property} ${signature}`);

function isInvariant({ formula }: Property): boolean {
  const body = formula.op === "always" ? formula.body : formula;
  return body.op !== "forEach" || body.domain.reads === "state";
}

/** The page was not given its chance: the user went on, a write was held back, or the document is going. */
function isUnfair(step: Transition, property: Property): boolean {
  const { action, observation } = step;
  if (isInvariant(property)) return isUnsettled(observation);
  if (observation.wait === "interrupted") return true;
  const mayWrite = isActivation(action) || isTyping(action) || isArrow(action) || "pointer" in action;
  const isBlocked = mayWrite && observation.effects.some(({ kind }) => kind === "blocked-write");
  return property.judgesLeaving ? isBlocked && !leavesPage(step) : isBlocked || leavesPage(step);
}

interface Running {
  property: Property;
  monitor: Monitor<State, Transition>;
}

/** The fault that an open obligation points to, if its trigger alone is a sign of one. */
export function signOf({ property: owner, binding, age }: Pending, step: Transition): Fault | undefined {
  const target = owner.target(binding);
  if (age > 0 || target.fencedOut || !owner.isTelling?.(binding, step.after) || isUnfair(step, owner)) return undefined;
  const { id, tier, basis } = owner;
  const message = `Suspected, and not yet tested in full: ${owner.explain(binding, step)}`;
  return {
    id: findingId(id, target.signature),
    property: id,
    tier,
    basis,
    message,
    target,
    formula: [],
    age,
    invariant: false,
  };
}

export class Monitors implements MonitorPort {
  #running: Running[];
  #provisional: Running[];

  constructor(properties: readonly Property[]) {
    this.#running = properties.map((each) => ({ property: each, monitor: monitorOf(each.formula) }));
    this.#provisional = this.#running;
  }

  judge(step: Transition): Judgement {
    const judgement: Judgement = { faults: [], verdicts: [], errors: [] };
    this.#provisional = this.#running.flatMap((running) => {
      try {
        return [judgeOne(running, step, judgement)];
      } catch (error) {
        judgement.errors.push({ property: running.property.id, message: messageOf(error) });
        return [];
      }
    });
    return judgement;
  }

  commit(): void {
    this.#running = this.#provisional;
  }

  get pending(): Pending[] {
    return this.#running.flatMap(({ property: owner, monitor }) =>
      monitor.open.map(({ binding, trigger }) => ({ property: owner, binding, age: monitor.steps - 1 - trigger })),
    );
  }
}

function judgeOne({ property: owner, monitor }: Running, step: Transition, { faults, verdicts }: Judgement): Running {
  // What was open in one document says nothing of the next.
  const start = step.observation.keyframe ? abandon(monitor) : { monitor, outcomes: [] };
  const advanced = advance(start.monitor, step.before, step, step.after);
  for (const { binding, trigger, causes, ...outcome } of [...start.outcomes, ...advanced.outcomes]) {
    const target = owner.target(binding);
    if (target.fencedOut && target.parent !== undefined) continue;
    const verdict = outcome.verdict === "violated" && isUnfair(step, owner) ? "inconclusive" : outcome.verdict;
    const age = monitor.steps - trigger;
    verdicts.push({ property: owner.id, verdict, age });
    if (verdict !== "violated") continue;
    faults.push({
      id: findingId(owner.id, target.signature),
      property: owner.id,
      tier: owner.tier,
      basis: owner.basis,
      ...owner.grade?.(binding, step),
      message: owner.explain(binding, step),
      target,
      formula: printMarked(owner.formula, causes),
      age,
      invariant: isInvariant(owner),
    });
  }
  return { property: owner, monitor: advanced.monitor };
}
