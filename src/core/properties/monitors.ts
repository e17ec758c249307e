/** Runs the monitors of a list of properties, and puts their verdicts as plain data. */

import type { Binding } from "../ltl/formula.ts";
import { abandon, advance, type Monitor, monitorOf, type Resolution } from "../ltl/monitor.ts";
import { type Piece, printMarked } from "../ltl/print.ts";
import { hasSideEffect, leavesPage, needsAnswer } from "../model/effect.ts";
import { intruderIn } from "../model/layers.ts";
import { probeOf } from "../trace/action.ts";
import { hash } from "../trace/hash.ts";
import { isInside } from "../trace/layers.ts";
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
  /** Where they are not all of the property's. */
  wcag?: string[];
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
  verdicts: { property: string; verdict: Verdict; age: number; target: NodeFacts }[];
  /** The triggers that an exception took out. They have no verdict. */
  excepted?: { property: string; exception: string; target: NodeFacts }[];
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

/** A property that has taken findings over from another keeps their ids. */
const FORMER_OWNERS = new Map([["tab-order-follows-layout", "journey-tab-order"]]);

export const findingId = (property: string, signature: string): string =>
  hash(`${FORMER_OWNERS.get(property) ?? property} ${signature}`);

function isInvariant({ formula }: Property): boolean {
  const body = formula.op === "always" ? formula.body : formula;
  return body.op !== "forEach" || body.domain.reads === "state";
}

/** A finding about the whole page is always in scope. */
const isOutOfScope = ({ fencedOut, parent }: NodeFacts): boolean => fencedOut === true && parent !== undefined;

/** The page could not finish its answer: the user went on, it waits on a held write, or the document is being left. */
function isUnfair(step: Transition, property: Property): boolean {
  const { action, observation } = step;
  const isBlocked = needsAnswer(step) && hasSideEffect(step, "blocked-write");
  if (isInvariant(property)) return isBlocked || isUnsettled(observation);
  if (observation.wait === "interrupted" || ("condition" in action && !property.condition)) return true;
  if (!property.judgesLeaving) return isBlocked || leavesPage(step);
  // A click is only asked whether it does anything, and no answer from the server can take that back.
  return isBlocked && !leavesPage(step) && !probeOf(action, "click");
}

/** A layer came by itself and took focus, so the step shows nothing of what the action did to the rest of the page. */
function isIntrudedOn(step: Transition, property: Property, target: NodeFacts): boolean {
  const intruder = isInvariant(property) ? undefined : intruderIn(step);
  return intruder !== undefined && !isInside(step.after, intruder, target.id);
}

interface Running {
  property: Property;
  monitor: Monitor<State, Transition>;
}

function faultOf({ property, binding, age }: Pending, step: Transition, formula: Piece[]): Fault {
  const { id, tier, basis } = property;
  const [target, message] = [property.target(binding), property.explain(binding, step)];
  const invariant = isInvariant(property);
  return { id: findingId(id, target.signature), property: id, tier, basis, message, target, formula, age, invariant };
}

/** The fault that an open obligation points to, if its trigger alone is a sign of one. */
export function signOf(pending: Pending, step: Transition): Fault | undefined {
  const { property, binding, age } = pending;
  if (age > 0 || isOutOfScope(property.target(binding)) || isUnfair(step, property)) return undefined;
  if (!property.experiment?.suspects?.(binding, step.after)) return undefined;
  const fault = faultOf(pending, step, []);
  return { ...fault, message: `Suspected, and not yet tested in full: ${fault.message}` };
}

export class Monitors implements MonitorPort {
  #running: Running[];
  #provisional: Running[];

  constructor(properties: readonly Property[]) {
    this.#running = properties.map((each) => ({ property: each, monitor: monitorOf(each.formula) }));
    this.#provisional = this.#running;
  }

  judge(step: Transition): Judgement {
    const judgement: Required<Judgement> = { faults: [], verdicts: [], excepted: [], errors: [] };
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

function judgeOne({ property, monitor }: Running, step: Transition, judgement: Required<Judgement>): Running {
  const { id, exceptions = {} } = property;
  const exceptionFor = (binding: Binding, review?: true): string | undefined =>
    Object.entries(exceptions).find(([, each]) => each.review === review && each.applies(binding, step))?.[0];
  const isExcepted = ({ binding, trigger }: { binding: Binding; trigger: number }): boolean => {
    const exception = trigger === monitor.steps ? exceptionFor(binding) : undefined;
    if (exception) judgement.excepted.push({ property: id, exception, target: property.target(binding) });
    return exception !== undefined;
  };

  // What was open in one document says nothing of the next.
  const start = step.observation.keyframe ? abandon(monitor) : { monitor, outcomes: [] };
  const advanced = advance(start.monitor, step.before, step, step.after);
  for (const outcome of [...start.outcomes, ...advanced.outcomes]) {
    const { binding, trigger, causes } = outcome;
    const [target, age] = [property.target(binding), monitor.steps - trigger];
    if (isOutOfScope(target) || (outcome.verdict !== "holds" && isExcepted(outcome))) continue;
    const isExcused = (): boolean => isUnfair(step, property) || isIntrudedOn(step, property, target);
    const verdict = outcome.verdict === "violated" && isExcused() ? "inconclusive" : outcome.verdict;
    judgement.verdicts.push({ property: id, verdict, age, target });
    if (verdict !== "violated") continue;
    judgement.faults.push({
      ...faultOf({ property, binding, age }, step, printMarked(property.formula, causes)),
      ...property.grade?.(binding, step),
      ...(exceptionFor(binding, true) && { tier: "review" }),
    });
  }
  const open = advanced.monitor.open.filter((obligation) => !isExcepted(obligation));
  return { property, monitor: { ...advanced.monitor, open } };
}
