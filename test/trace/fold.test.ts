import fc from "fast-check";
import { expect, test } from "vitest";
import { hash, withoutNumbers } from "../../src/core/trace/hash.ts";
import { extend } from "../../src/core/trace/observation.ts";
import { walkFrom, walkOn } from "../../src/core/trace/ring.ts";
import { fold, NO_PAGE } from "../../src/core/trace/state.ts";
import { compareOrder, descendants, isExposed } from "../../src/core/trace/tree.ts";

const node = (id: number, more = {}) => ({
  id,
  children: [],
  tag: "button",
  role: "button",
  name: `${id}`,
  signature: `${id}`,
  place: "",
  states: {},
  ...more,
});
const seen = (more = {}) => ({
  page: NO_PAGE.page,
  nodes: [],
  removed: [],
  layers: [],
  events: [],
  effects: [],
  wait: "quick",
  afterMs: 0,
  ...more,
});
const loaded = (nodes, more = {}) =>
  fold(NO_PAGE, { action: { load: "" }, observation: seen({ keyframe: true, nodes, ...more }) }).after;
const SEEDED = { seed: 7, numRuns: 200 };

test("an extended observation leads to the same nodes as its two parts in turn", () => {
  const delta = fc
    .uniqueArray(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.option(fc.string())), { selector: ([id]) => id })
    .map((changes) =>
      seen({
        nodes: changes.flatMap(([id, name]) => (name === null ? [] : [node(id, { name })])),
        removed: changes.flatMap(([id, name]) => (name === null ? [id] : [])),
      }),
    );
  const start = loaded([node(0), node(1), node(2)]);
  const after = (state, observation) => fold(state, { action: { wait: true }, observation }).after;
  fc.assert(
    fc.property(delta, delta, (first, then) => {
      expect(after(start, extend(first, then)).nodes.toObject()).toEqual(
        after(after(start, first), then).nodes.toObject(),
      );
    }),
    SEEDED,
  );
});

test("the order of any two nodes is their order in a walk of the tree", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 12 }), (picks) => {
      const nodes = [node(0), ...picks.map((pick, i) => node(i + 1, { parent: pick % (i + 1) }))];
      for (const each of nodes.slice(1)) nodes[each.parent].children.push(each.id);
      const state = loaded(nodes);
      const walked = descendants(state, 0).map(({ id }) => id);
      expect(walked.toSorted((a, b) => a - b).sort((a, b) => compareOrder(state, a, b))).toEqual(walked);
    }),
    SEEDED,
  );
});

test("a native modal escapes a hidden ancestor, and takes all else out of the accessibility tree", () => {
  const nodes = [
    node(0, { children: [1, 3] }),
    node(1, { parent: 0, hides: "inert", children: [2] }),
    node(2, { parent: 1 }),
    node(3, { parent: 0 }),
  ];
  const exposed = (state) => [2, 3].filter((id) => isExposed(state, id));
  expect(exposed(loaded(nodes))).toEqual([3]);
  expect(
    exposed(loaded(nodes, { layers: [{ node: 2, wrapper: 2, kind: "modal", native: true, blocks: true }] })),
  ).toEqual([2]);
});

test("a ring is open only if it leads past the edge of the page", () => {
  const walk = (...moves) =>
    moves.reduce(
      (so, move) => walkOn(so, { to: node(Math.abs(move)), pastEdge: move < 0, interfered: false }),
      walkFrom(undefined),
    ).ring;
  expect(walk(1, 2, 3)).toBeUndefined();
  expect(walk(1, 2, 3, -1)).toMatchObject({ open: true, stops: [{ id: 1 }, { id: 2 }, { id: 3 }] });
  expect(walk(3, -1, 2, 1)).toMatchObject({ open: false, stops: [{ id: 1 }, { id: 2 }] });
});

test("text that went and came back, or flashed by, is no change", () => {
  const gained = (events) =>
    fold(loaded([node(0)]), { action: { key: "Enter" }, observation: seen({ events }) }).gained;
  const came = (atMs) => ({ type: "text-gained", node: 0, text: "Saved", phrase: "Saved", visible: true, atMs });
  const went = (atMs) => ({ type: "text-lost", text: "Saved", atMs });
  expect(gained([went(0), came(50)])).toEqual([]);
  expect(gained([came(0), went(100)])).toEqual([]);
  expect(gained([came(0), went(1_500)])).toHaveLength(1);
  expect(gained([{ ...came(0), background: "maybe" }])).toEqual([]);
});

test("the hash behind finding ids never changes", () => {
  expect(hash("")).toBe("811c9dc59e3779b9");
  expect(hash("has-name")).toBe("3dcfd61175aa0329");
  expect(withoutNumbers("Cart (3), £12.50")).toBe(withoutNumbers("Cart (14), £7"));
});
