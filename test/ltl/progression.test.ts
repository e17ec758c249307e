import fc from "fast-check";
import { expect, test } from "vitest";
import * as ltl from "../../src/core/ltl/formula.ts";
import { abandon, advance, monitorOf } from "../../src/core/ltl/monitor.ts";
import { print, printMarked } from "../../src/core/ltl/print.ts";
import { obligationOf, progress } from "../../src/core/ltl/progress.ts";

const { always, and, eventually, forEach, implies, next, not, or, until, weakUntil } = ltl;
const within = (ms, body) => ltl.within(ms, (state) => state.time, body);
const { stateAtom, stepAtom, stateDomain, stepDomain } = ltl.vocabulary();
const [p, q] = ["p", "q"].map((name) => stateAtom(name, (state) => state[name])());
const act = stepAtom("act", (step) => step.act)();
const isLit = stateAtom("isLit", (state, item) => state.lit.includes(item));
const lit = stateDomain("lit", (state) => state.lit.map((item) => ({ item })));
const touched = stepDomain("touched", (step) => step.touched.map((item) => ({ item })));

const truth = fc.constantFrom(true, false, true, false, undefined);
const items = fc.subarray([1, 2]);
const trace = fc
  .array(
    fc.record({
      state: fc.record({ p: truth, q: truth, lit: items }),
      step: fc.record({ act: truth, touched: items }),
    }),
    { minLength: 1, maxLength: 6 },
  )
  .map((positions) => positions.map(({ state, step }, i) => ({ state: { ...state, time: i * 10 }, step })));
const { formula } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(p, q, act),
    fc.tuple(fc.constantFrom(not, next, always, eventually), tie("formula")).map(([op, body]) => op(body)),
    fc.tuple(fc.constantFrom(0, 10, 25), tie("formula")).map(([ms, body]) => within(ms, body)),
    fc
      .tuple(fc.constantFrom(and, or, implies, until, weakUntil), tie("formula"), tie("formula"))
      .map(([op, left, right]) => op(left, right)),
    fc
      .tuple(fc.constantFrom(lit, touched), fc.constantFrom(until, or, and), tie("formula"))
      .map(([domain, op, other]) => forEach(domain, ({ item }) => op(other, next(isLit(item))))),
  ),
}));

const all = (values) => (values.includes(false) ? false : values.includes(undefined) ? undefined : true);
const negate = (value) => (value === undefined ? undefined : !value);
const any = (values) => negate(all(values.map(negate)));

/** The semantics, read off directly. Whatever lies past the end of the trace is unknown. */
function meaning(f, positions, i, binding = {}) {
  if (i >= positions.length) return undefined;
  const at = (g, j = i) => meaning(g, positions, j, binding);
  const rest = Array.from({ length: positions.length - i }, (_, k) => i + k);
  const reading = f.domain ?? f;
  const subject = positions[i][reading.reads];
  const leftBefore = (end) => rest.filter((j) => j < end).map((j) => at(f.left, j));
  switch (f.op) {
    case "atom":
      return subject && f.read(subject, binding);
    case "forEach":
      return (
        subject && all(reading.read(subject).map((member) => meaning(f.body, positions, i, { ...binding, ...member })))
      );
    case "not":
      return negate(at(f.body));
    case "and":
      return all(f.parts.map((part) => at(part)));
    case "or":
      return any(f.parts.map((part) => at(part)));
    case "implies":
      return any([negate(at(f.left)), at(f.right)]);
    case "next":
      return at(f.body, i + 1);
    case "always":
      return all([...rest.map((j) => at(f.body, j)), undefined]);
    case "eventually":
      return any([...rest.map((j) => at(f.body, j)), undefined]);
    case "within": {
      const inTime = rest.filter((j) => positions[j].state.time <= positions[i].state.time + f.ms);
      return any([...inTime.map((j) => at(f.body, j)), inTime.length < rest.length ? false : undefined]);
    }
    default:
      return any([...rest, positions.length].map((j) => all([...leftBefore(j), at(f.right, j)])));
  }
}

test("progression gives the verdict of the semantics after every state and every step", () => {
  fc.assert(
    fc.property(formula, trace, (f, positions) => {
      let residual = obligationOf(f, {});
      for (const [i, position] of positions.entries()) {
        for (const seen of [{ state: position.state }, position]) {
          residual = progress(residual, seen);
          expect(residual.truth).toBe(meaning(f, [...positions.slice(0, i), seen], 0));
        }
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([always(eventually(q)), until(eventually(q), eventually(not(p))), always(implies(p, weakUntil(p, next(q))))])(
  "what is left of formula %# does not grow with the trace",
  (f) => {
    const size = (residual) => 1 + (residual.parts ?? []).reduce((sum, part) => sum + size(part), 0);
    let residual = obligationOf(f, {});
    for (let i = 0; i < 2000; i++) {
      residual = progress(residual, { state: { p: true, q: false }, step: {} });
      expect(size(residual)).toBeLessThan(20);
    }
    expect(residual.kind).not.toBe("settled");
  },
);

const lighting = always(forEach(touched, ({ item }) => next(implies(p, or(isLit(item), q)))));

test("each binding has its own verdict, with its triggering step and the atoms that failed", () => {
  const { outcomes } = advance(monitorOf(lighting), {}, { touched: [1, 2] }, { p: true, q: false, lit: [2] });
  expect(outcomes).toMatchObject([
    { verdict: "violated", binding: { item: 1 }, trigger: 0 },
    { verdict: "holds", binding: { item: 2 }, causes: [{ name: "isLit" }] },
  ]);
  const marked = printMarked(lighting, outcomes[0].causes).filter((piece) => piece.failed);
  expect(marked.map((piece) => piece.text)).toEqual(["isLit(item)", "q"]);
});

test("a step can be judged again from the monitor before it", () => {
  const monitor = monitorOf(lighting);
  const judge = (lit) => advance(monitor, {}, { touched: [1] }, { p: true, q: false, lit }).outcomes[0].verdict;
  expect([judge([]), judge([1])]).toEqual(["violated", "holds"]);
});

test("an unknown fact and an unfinished trace are inconclusive, never violated", () => {
  const unknown = advance(monitorOf(lighting), {}, { touched: [1] }, { p: true, lit: [] });
  expect(unknown.outcomes[0].verdict).toBe("inconclusive");
  const waiting = advance(
    monitorOf(always(forEach(touched, () => eventually(q)))),
    { q: false },
    { touched: [1] },
    { q: false },
  );
  expect(waiting.outcomes).toEqual([]);
  expect(abandon(waiting.monitor).outcomes[0].verdict).toBe("inconclusive");
});

test("prints the tree that it evaluates", () => {
  expect(print(lighting)).toBe("G (∀ item ∈ touched: X (p → (isLit(item) ∨ q)))");
  expect(print(within(2000, p))).toBe("F[≤ 2 s] p");
});
