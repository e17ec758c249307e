import { always, forEach } from "../../ltl/formula.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isControl, LEAF_ROLES } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { closest } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { freshlyExposed } from "../words/page.ts";
import { stateAtom, stateDomain } from "../words/vocabulary.ts";

function needsName(state: State, node: NodeFacts): boolean {
  if (node.faint || (node.unseen === "veiled" && !node.tabbable)) return false;
  // What is inside a button or a link lends it a name, and is reported as that.
  const holder = closest(state, node.parent, (above) => LEAF_ROLES.has(above.role) || above.role === "link");
  if (node.role === "img") return !holder;
  return isControl(node) && node.tag !== "option" && (node.tabbable === true || !holder);
}

const thingsToName = stateDomain("thingsToName", (state) =>
  freshlyExposed(state, (node) => needsName(state, node)).map((element) => ({ element })),
);

const named = stateAtom("named", (_, element: NodeFacts) => element.name !== "");

export const hasName = property({
  id: "has-name",
  paperId: "L1-01",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2", "1.1.1"],
  title: "Controls and images have a name",
  harm: 'A screen reader says only "button" or "image", and a voice-control user has nothing to call it by.',
  fix: 'Give it visible text, a <label>, an aria-label or alt text. Mark a decorative image with alt="".',
  example: '<button aria-label="Close"><svg aria-hidden="true">…</svg></button>',
  formula: always(forEach(thingsToName, ({ element }) => named(element))),
  target: ({ element }) => element,
  explain({ element }, { after }) {
    const context = closest(after, element.parent, ({ name }) => name);
    return `${capitalise(describe({ ...element, text: undefined }))}${context ? ` in ${describe(context)}` : ""} is exposed with no name, where it should have one that says what it is.`;
  },
  yieldsTo: ["name-stable"],
  withdrawnIfNamed: true,
});
