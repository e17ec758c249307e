/**
 * A monitor follows a formula `always(φ)` along a trace. Each binding of φ's outer `forEach` is an obligation with a
 * verdict of its own, so one violation does not hide the next. Monitors are immutable: to judge a step provisionally,
 * advance, and if the step later turns out differently, advance again from the monitor you had.
 */
import type { Atom, Binding, Formula } from "./formula.ts";
import { obligationOf, type Position, progress, read } from "./progress.ts";
import type { Residual } from "./residual.ts";

export interface Obligation<S, T> {
  binding: Binding;
  /** The step that triggered it, counted from 0. For a fact of a state, the step that led there. */
  trigger: number;
  residual: Residual<S, T>;
}

export interface Resolution<S, T> {
  verdict: "holds" | "violated" | "inconclusive";
  binding: Binding;
  trigger: number;
  /** The atoms that decided it. */
  causes: Atom<S, T>[];
}

export interface Monitor<S, T> {
  triggers: Formula<S, T>[];
  open: Obligation<S, T>[];
  /** Steps read so far. */
  steps: number;
}

export interface Advance<S, T> {
  monitor: Monitor<S, T>;
  outcomes: Resolution<S, T>[];
}

export function monitorOf<S, T>(formula: Formula<S, T>): Monitor<S, T> {
  if (formula.op !== "always") throw new Error("A monitored formula must have the form always(…).");
  return { triggers: formula.body.op === "and" ? formula.body.parts : [formula.body], open: [], steps: 0 };
}

/** Reads one step, and the state that it led to. */
export function advance<S, T>(monitor: Monitor<S, T>, before: S, step: T, after: S): Advance<S, T> {
  const outcomes: Resolution<S, T>[] = [];
  const judge = (open: Obligation<S, T>[], at: Position<S, T>): Obligation<S, T>[] =>
    [...open, ...monitor.triggers.flatMap((formula) => spawn(formula, at, monitor.steps))].flatMap((obligation) => {
      const residual = progress(obligation.residual, at);
      if (residual.kind !== "settled") return [{ ...obligation, residual }];
      const verdict = residual.truth === undefined ? "inconclusive" : residual.truth ? "holds" : "violated";
      outcomes.push({ verdict, binding: obligation.binding, trigger: obligation.trigger, causes: residual.causes });
      return [];
    });
  const open = judge(judge(monitor.open, { state: before, step }), { state: after });
  return { monitor: { ...monitor, open, steps: monitor.steps + 1 }, outcomes };
}

/** Gives up what is still open, because the trace ends or breaks here. */
export function abandon<S, T>(monitor: Monitor<S, T>): Advance<S, T> {
  const outcomes = monitor.open.map(
    ({ binding, trigger }): Resolution<S, T> => ({ verdict: "inconclusive", binding, trigger, causes: [] }),
  );
  return { monitor: { ...monitor, open: [] }, outcomes };
}

/** Each position is seen twice, without its step and then with it. A trigger fires at the first sight that can tell. */
function spawn<S, T>(formula: Formula<S, T>, at: Position<S, T>, trigger: number): Obligation<S, T>[] {
  const reads = formula.op === "forEach" ? formula.domain.reads : "state";
  if ((reads === "state") !== (at.step === undefined)) return [];
  if (formula.op !== "forEach") return [{ binding: {}, trigger, residual: obligationOf(formula, {}) }];
  const [members = []] = read(formula.domain, at, {});
  return members.map((member) => {
    const binding = member as Binding;
    return { binding, trigger, residual: obligationOf(formula.body, binding) };
  });
}
