/** What is left of a formula once part of a trace has been read, and how such remainders are kept small. */
import type { Atom, Binding, Formula, Truth } from "./formula.ts";

export interface Settled<S, T> {
  kind: "settled";
  truth: Truth;
  /** The atoms that decided it. */
  causes: Atom<S, T>[];
}

/** A formula that waits for this position's step (`now`) or for the next position (`later`). */
export interface Waiting<S, T> {
  kind: "now" | "later";
  formula: Formula<S, T>;
  binding: Binding;
  negated: boolean;
}

export interface Junction<S, T> {
  kind: "and" | "or";
  parts: Residual<S, T>[];
}

export type Residual<S, T> = Settled<S, T> | Waiting<S, T> | Junction<S, T>;

export const isJunction = <S, T>(residual: Residual<S, T>): residual is Junction<S, T> => "parts" in residual;

const isWaiting = <S, T>(residual: Residual<S, T>): residual is Waiting<S, T> => "formula" in residual;

const same = <S, T>(a: Waiting<S, T>, b: Waiting<S, T>): boolean =>
  a.formula === b.formula && a.binding === b.binding && a.negated === b.negated && a.kind === b.kind;

/** Joins parts, flattening them and folding all that are settled into one. */
export function join<S, T>(kind: "and" | "or", parts: Residual<S, T>[]): Residual<S, T> {
  const decisive = kind === "or";
  const flat = parts.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  const settled = flat.filter((part) => part.kind === "settled");
  const decided = settled.find((part) => part.truth === decisive);
  if (decided) return decided;

  const unknown = settled.filter((part) => part.truth === undefined);
  const causes = [...new Set((unknown.length > 0 ? unknown : settled).flatMap((part) => part.causes))];
  const folded: Settled<S, T> = { kind: "settled", truth: unknown.length > 0 ? undefined : !decisive, causes };
  const open = flat.filter((part) => part.kind !== "settled");
  if (open.length === 0) return folded;
  // A settled part that decides nothing stays, so that the final verdict can name its atoms.
  const kept = causes.length > 0 || unknown.length > 0 ? [folded, ...open] : open;
  return kept.length === 1 && kept[0] ? kept[0] : { kind, parts: kept };
}

interface Peeled<S, T> {
  core: Residual<S, T>;
  /** Settled parts round it that decided nothing, and are kept only so that the verdict can name their atoms. */
  notes: Settled<S, T>[];
}

function peel<S, T>(residual: Residual<S, T>): Peeled<S, T> {
  const [first, second, third] = isJunction(residual) ? residual.parts : [];
  if (first?.kind !== "settled" || first.truth === undefined || !second || third) return { core: residual, notes: [] };
  const { core, notes } = peel(second);
  return { core, notes: [first, ...notes] };
}

const coreOf = <S, T>(residual: Residual<S, T>): Residual<S, T> => peel(residual).core;

/** An `until` adds notes at every position. One junction of each kind holds them all. */
function withNotesGathered<S, T>(residual: Residual<S, T>): Residual<S, T> {
  const { core, notes } = peel(residual);
  if (notes.length <= 2) return residual;
  const met = join("and", [...notes.filter(({ truth }) => truth), core]);
  return join("or", [...notes.filter(({ truth }) => !truth), met]);
}

interface Assumption<S, T> {
  leaf: Waiting<S, T>;
  truth: boolean;
}

/**
 * Removes repeats. Inside `a ∧ φ`, φ may assume `a`; inside `a ∨ φ`, it may assume `¬a`. Without this, formulas such as
 * `G F p` and `(F p) U (F q)` would leave one more copy of themselves at every position.
 */
export function simplify<S, T>(residual: Residual<S, T>, assumed: Assumption<S, T>[] = []): Residual<S, T> {
  if (isWaiting(residual)) {
    const known = assumed.find(({ leaf }) => same(leaf, residual));
    return known ? { kind: "settled", truth: known.truth, causes: [] } : residual;
  }
  if (!isJunction(residual)) return residual;

  const context = [...assumed];
  const leaves = residual.parts
    .filter((part) => !isJunction(coreOf(part)))
    .map((part) => {
      const simple = simplify(part, context);
      const leaf = coreOf(simple);
      if (isWaiting(leaf)) context.push({ leaf, truth: residual.kind === "and" });
      return simple;
    });
  const junctions = residual.parts.filter((part) => isJunction(coreOf(part))).map((part) => simplify(part, context));
  const distinct = junctions.filter((part, i) => junctions.findIndex((other) => alike(part, other)) === i);
  return withNotesGathered(join(residual.kind, [...leaves, ...distinct]));
}

function alike<S, T>(a: Residual<S, T>, b: Residual<S, T>): boolean {
  if (isWaiting(a)) return isWaiting(b) && same(a, b);
  if (a.kind === "settled") return b.kind === "settled" && a.truth === b.truth;
  if (!isJunction(b) || a.kind !== b.kind || a.parts.length !== b.parts.length) return false;
  return a.parts.every((part, i) => b.parts[i] !== undefined && alike(part, b.parts[i]));
}
