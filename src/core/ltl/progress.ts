/** Formula progression: rewrites a formula, position by position, into what must still be true. */
import type { Binding, Formula, Reading } from "./formula.ts";
import { isJunction, join, type Residual, simplify } from "./residual.ts";

/** A position. Its step is absent until it has been taken. */
export interface Position<S, T> {
  state: S;
  step?: T;
}

export const obligationOf = <S, T>(formula: Formula<S, T>, binding: Binding): Residual<S, T> => ({
  kind: "now",
  formula,
  binding,
  negated: false,
});

/** Judges all that the position allows. With its step, the result is about the next position. */
export function progress<S, T>(residual: Residual<S, T>, position: Position<S, T>): Residual<S, T> {
  const judged = mapLeaves(residual, (leaf) =>
    leaf.kind === "now" ? unfold(leaf.formula, leaf.binding, leaf.negated, position) : leaf,
  );
  if (position.step === undefined) return simplify(judged);
  return simplify(mapLeaves(judged, (leaf) => (leaf.kind === "later" ? { ...leaf, kind: "now" } : leaf)));
}

function mapLeaves<S, T>(residual: Residual<S, T>, map: (leaf: Residual<S, T>) => Residual<S, T>): Residual<S, T> {
  if (!isJunction(residual)) return map(residual);
  const parts = residual.parts.map((part) => mapLeaves(part, map));
  return join(residual.kind, parts);
}

export function read<S, T, R>(reading: Reading<S, T, R>, at: Position<S, T>, binding: Binding): [R] | [] {
  if (reading.reads === "state") return [reading.read(at.state, binding)];
  return at.step === undefined ? [] : [reading.read(at.step, binding)];
}

function unfold<S, T>(formula: Formula<S, T>, binding: Binding, negated: boolean, at: Position<S, T>): Residual<S, T> {
  const now = (part: Formula<S, T>, flip = false): Residual<S, T> => unfold(part, binding, negated !== flip, at);
  const later = (part: Formula<S, T>): Residual<S, T> => ({ kind: "later", formula: part, binding, negated });
  const all = (...parts: Residual<S, T>[]): Residual<S, T> => join(negated ? "or" : "and", parts);
  const any = (...parts: Residual<S, T>[]): Residual<S, T> => join(negated ? "and" : "or", parts);

  switch (formula.op) {
    case "atom": {
      const answer = read(formula, at, binding);
      if (answer.length === 0) return { kind: "now", formula, binding, negated };
      return { kind: "settled", truth: answer[0] === undefined ? undefined : answer[0] !== negated, causes: [formula] };
    }
    case "forEach": {
      const [members] = read(formula.domain, at, binding);
      if (!members) return { kind: "now", formula, binding, negated };
      return all(...members.map((member) => unfold(formula.body, { ...binding, ...member }, negated, at)));
    }
    case "not":
      return now(formula.body, true);
    case "and":
      return all(...formula.parts.map((part) => now(part)));
    case "or":
      return any(...formula.parts.map((part) => now(part)));
    case "implies":
      return any(unblamed(now(formula.left, true), negated), now(formula.right));
    case "next":
      return later(formula.body);
    case "always":
      return all(now(formula.body), later(formula));
    case "eventually":
      return any(now(formula.body), later(formula));
    case "within": {
      const time = formula.clock(at.state);
      if (time === undefined) return { kind: "settled", truth: undefined, causes: [] };
      if (time > (formula.deadline ?? time)) return { kind: "settled", truth: negated, causes: [] };
      return any(
        now(formula.body),
        later(formula.deadline === undefined ? { ...formula, deadline: time + formula.ms } : formula),
      );
    }
    // The two differ only on an endless trace, and no verdict here rests on one.
    case "until":
    case "weakUntil":
      return any(now(formula.right), all(now(formula.left), later(formula)));
  }
}

/** A premise that was met is not what failed. */
const unblamed = <S, T>(premise: Residual<S, T>, negated: boolean): Residual<S, T> =>
  !negated && premise.kind === "settled" && premise.truth === false ? { ...premise, causes: [] } : premise;
