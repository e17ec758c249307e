/** Changes to a recorded page that must change no verdict. Each is seeded by the trace, so a failure repeats. */
import fc from "fast-check";
import { expect } from "vitest";
import { properties } from "../../src/core/properties/index.ts";
import { Monitors } from "../../src/core/properties/monitors.ts";
import type { NodeFacts } from "../../src/core/trace/node.ts";
import type { Step } from "../../src/core/trace/observation.ts";
import { fold, NO_PAGE } from "../../src/core/trace/state.ts";

type Change = (steps: Step[], seed: number) => Step[];

/** Above the ids of any test page. */
const ADDED = 2 ** 40;

const mapNodes = (steps: Step[], map: (node: NodeFacts) => NodeFacts[]): Step[] =>
  steps.map(({ action, observation }) => ({
    action,
    observation: { ...observation, nodes: observation.nodes.flatMap(map) },
  }));

const box = (id: number, tag: string, parent: number, children: number[]): NodeFacts => {
  const signature = `added ${id}`;
  return { id, parent, children, tag, role: "generic", name: "", signature, place: signature, states: {} };
};

/** Puts each control of the page in one to six boxes of its own. A shadow root's host is such a box in a trace. */
const wrapIn =
  (tag: string): Change =>
  (steps, seed) => {
    const isWrapped = ({ role, parent }: NodeFacts) => parent !== undefined && /^(button|link|textbox)$/.test(role);
    const ids = [
      ...new Set(steps.flatMap(({ observation }) => observation.nodes.filter(isWrapped).map(({ id }) => id))),
    ];
    const depths = fc.sample(fc.integer({ min: 1, max: 6 }), { seed, numRuns: ids.length });
    const chainOf = (id: number) => [
      ...Array.from({ length: depths[ids.indexOf(id)] ?? 0 }, (_, level) => ADDED * (level + 1) + id),
      id,
    ];
    return mapNodes(steps, (node) => {
      const line = [node.parent, ...chainOf(node.id)];
      const boxes = line.slice(1, -1).map((id, i) => box(id, tag, line[i], [line[i + 2]]));
      return [...boxes, { ...node, parent: line.at(-2), children: node.children.map((id) => chainOf(id)[0]) }];
    });
  };

/** Adds a link to another page, at the end, that is named like one of the page's buttons. */
const addNamesake: Change = (steps, seed) => {
  const names = steps[0].observation.nodes
    .filter(({ role, name }) => role === "button" && name)
    .map(({ name }) => name);
  if (names.length === 0) return steps;
  const [name] = fc.sample(fc.constantFrom(...names), { seed, numRuns: 1 });
  return mapNodes(steps, (node) => {
    if (node.tag !== "body") return [node];
    const id = ADDED + node.id;
    const link = { ...box(id, "a", node.id, []), role: "link", name: `${name}ing`, href: "https://example.com/else" };
    return [
      { ...node, children: [...node.children, id] },
      { ...link, native: true, focusable: true, tabbable: true },
    ];
  });
};

const TEXTS = new Set(["name", "text", "phrase", "description", "title", "value"]);

/** Writes all text in Cyrillic letters, one for one. */
const translate: Change = (steps, seed) => {
  const cipher = (letter: string) =>
    String.fromCharCode((letter < "a" ? 0x410 : 0x430) + ((letter.toLowerCase().charCodeAt(0) + seed) % 26));
  return JSON.parse(JSON.stringify(steps), (key, value) =>
    TEXTS.has(key) && typeof value === "string" ? value.replace(/[a-z]/gi, cipher) : value,
  );
};

const CHANGES = {
  "extra wrappers": wrapIn("div"),
  "shadow hosts": wrapIn("x-host"),
  "an unrelated link with a similar name": addNamesake,
  "translated labels": translate,
};

/** No structure tells a setting for shortcuts from any other, so this property reads words. */
const READS_WORDS = "shortcut-can-be-disabled";

function faultsIn(steps: Step[], property: string) {
  const monitors = new Monitors(properties.filter(({ id }) => id === property));
  let state = NO_PAGE;
  return steps.flatMap((recorded, index) => {
    const step = fold(state, recorded);
    const { faults, errors } = monitors.judge(step);
    monitors.commit();
    state = step.after;
    const own = faults.filter(({ target }) => target.id < ADDED);
    return [...errors, ...own.map(({ tier, target }) => `${tier} on node ${target.id} at step ${index}`)];
  });
}

export function expectSameVerdicts(steps: Step[], property: string) {
  const expected = faultsIn(steps, property);
  const seed = steps.length + steps[0].observation.nodes.length;
  for (const [name, change] of Object.entries(CHANGES)) {
    if (change === translate && property === READS_WORDS) continue;
    expect(faultsIn(change(steps, seed), property), `With ${name}`).toEqual(expected);
  }
}
