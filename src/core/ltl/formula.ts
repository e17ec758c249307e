/**
 * A small first-order LTL over three truth values.
 *
 * A position is a state `S` and the step `T` taken from it; `next` is the state that the step led to. An atom reads
 * either the state or the step, so what a formula says of a state is judged as soon as that state exists, before anyone
 * knows the step that will follow. A formula is plain data, built once: the tree that is printed is the one evaluated.
 */

/** `undefined` is a fact that was not recorded. The connectives treat it as Kleene's logic does. */
export type Truth = boolean | undefined;

export type Binding = Readonly<Record<string, unknown>>;

export interface Variable<V> {
  name: string;
  /** Never set. It carries the variable's type. */
  type?: V;
}

export type Variables<B> = { [K in keyof B]: Variable<B[K]> };

/** Something computed from a position's state, or from its step. */
export type Reading<S, T, R> =
  { reads: "state"; read(state: S, binding: Binding): R } | { reads: "step"; read(step: T, binding: Binding): R };

export type Atom<S, T> = { op: "atom"; name: string; variables: string[] } & Reading<S, T, Truth>;

export type Domain<S, T, B> = { name: string } & Reading<S, T, readonly B[]>;

/** A bounded `eventually`. `deadline` is set once it has begun, by `clock`, which reads a state's time in milliseconds. */
export interface Within<S, T> {
  op: "within";
  ms: number;
  clock(state: S): number | undefined;
  deadline?: number;
  body: Formula<S, T>;
}

export type Formula<S, T> =
  | Atom<S, T>
  | { op: "not" | "next" | "always" | "eventually"; body: Formula<S, T> }
  | Within<S, T>
  | { op: "and" | "or"; parts: Formula<S, T>[] }
  | { op: "implies" | "until" | "weakUntil"; left: Formula<S, T>; right: Formula<S, T> }
  | { op: "forEach"; domain: Domain<S, T, object>; variables: string[]; body: Formula<S, T> };

/** A formula whose outer `forEach` binds the fields of `B`. `binds` is never set: it carries the type. */
export type Binds<S, T, B> = Formula<S, T> & { binds?: B };

type Unary = <S, T>(body: Formula<S, T>) => Formula<S, T>;
type Binary = <S, T>(left: Formula<S, T>, right: Formula<S, T>) => Formula<S, T>;
type Variadic = <S, T>(...parts: Formula<S, T>[]) => Formula<S, T>;

export const not: Unary = (body) => ({ op: "not", body });
export const next: Unary = (body) => ({ op: "next", body });
export const always = <S, T, B>(body: Binds<S, T, B>): Binds<S, T, B> => ({ op: "always", body });
export const eventually: Unary = (body) => ({ op: "eventually", body });
export const within = <S, T>(ms: number, clock: Within<S, T>["clock"], body: Formula<S, T>): Formula<S, T> => ({
  op: "within",
  ms,
  clock,
  body,
});
export const implies: Binary = (left, right) => ({ op: "implies", left, right });
export const until: Binary = (left, right) => ({ op: "until", left, right });
export const weakUntil: Binary = (left, right) => ({ op: "weakUntil", left, right });
export const and: Variadic = (...parts) => ({ op: "and", parts });
export const or: Variadic = (...parts) => ({ op: "or", parts });

/** Binds each member of the domain at this position. `body` is called once, with variables that stand for the fields. */
export function forEach<S, T, B extends object>(
  domain: Domain<S, T, B>,
  body: (variables: Variables<B>) => Formula<S, T>,
): Binds<S, T, B> {
  const used = new Set<string>();
  const variables = new Proxy({} as Variables<B>, {
    get(_, name: string): Variable<unknown> {
      used.add(name);
      return { name };
    },
  });
  const built = body(variables);
  return { op: "forEach", domain, variables: [...used], body: built };
}

/** A named test that becomes an atom when it is applied to variables. */
export type Predicate<S, T, A extends unknown[]> = (...variables: Variables<A>) => Formula<S, T>;

function atomOver<Subject, A extends unknown[]>(
  name: string,
  test: (subject: Subject, ...values: A) => Truth,
  variables: Variable<unknown>[],
): { op: "atom"; name: string; variables: string[]; read(subject: Subject, binding: Binding): Truth } {
  const names = variables.map((variable) => variable.name);
  const read = (subject: Subject, binding: Binding): Truth => test(subject, ...(names.map((n) => binding[n]) as A));
  return { op: "atom", name, variables: names, read };
}

export interface Vocabulary<S, T> {
  stateAtom<A extends unknown[]>(name: string, test: (state: S, ...values: A) => Truth): Predicate<S, T, A>;
  stepAtom<A extends unknown[]>(name: string, test: (step: T, ...values: A) => Truth): Predicate<S, T, A>;
  stateDomain<B extends object>(name: string, list: (state: S) => readonly B[]): Domain<S, T, B>;
  stepDomain<B extends object>(name: string, list: (step: T) => readonly B[]): Domain<S, T, B>;
}

/** The means to define atoms and domains for one kind of state and step. */
export const vocabulary = <S, T>(): Vocabulary<S, T> => ({
  stateAtom:
    (name, test) =>
    (...variables) => ({ reads: "state", ...atomOver(name, test, variables) }),
  stepAtom:
    (name, test) =>
    (...variables) => ({ reads: "step", ...atomOver(name, test, variables) }),
  stateDomain: (name, read) => ({ name, reads: "state", read }),
  stepDomain: (name, read) => ({ name, reads: "step", read }),
});
