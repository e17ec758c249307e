import { and, not } from "../../ltl/formula.ts";
import { freshlyExposed, named } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isControl, isEmptyBox, LEAF_ROLES, takesText } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { closest, descendants, isExposed } from "../../trace/tree.ts";
import { property } from "../property.ts";

function needsName(state: State, node: NodeFacts): boolean {
  if (node.faint || (node.unseen === "veiled" && !node.tabbable)) return false;
  // What is inside a button or a link lends it a name, and is reported as that.
  const holder = closest(state, node.parent, (above) => LEAF_ROLES.has(above.role) || above.role === "link");
  if (node.role === "img") return !holder;
  return isControl(node) && node.tag !== "option" && (node.tabbable === true || !holder);
}

/** Tab has come to rest on something drawn that has no role and nothing in it, such as the handle of a slider. */
function blankStops(state: State): NodeFacts[] {
  const stop = state.via && isTab(state.via.action) && state.focus?.visible ? focused(state) : undefined;
  const isBlank = stop?.tabbable && /^(div|span|i)$/.test(stop.tag) && isEmptyBox(stop);
  return isBlank && isExposed(state, stop.id) ? [stop] : [];
}

const thingsToName = stateDomain("thingsToName", (state) =>
  [...freshlyExposed(state, (node) => needsName(state, node)), ...blankStops(state)].map((element) => ({ element })),
);

const namedByIcon = stateAtom("namedByIcon", (_, node: NodeFacts) => node.namedByIcon === true);

/** An image is no user interface component, and a link with no name has no purpose that can be told (failure F89). */
const CRITERIA_BY_ROLE: Readonly<Record<string, string[]>> = { img: ["1.1.1"], link: ["4.1.2", "2.4.4"] };

export const hasName = property({
  id: "has-name",
  paperId: "L1-01",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2", "1.1.1", "2.4.4"],
  title: "Controls and images have a name",
  problem: "Control or image has no name",
  severity: "serious",
  harm: 'A screen reader says only "button" or "image", and a voice-control user has nothing to call it by.',
  fix: 'Give it visible text, a <label>, an aria-label or alt text. Mark a decorative image with alt="".',
  example: '<button aria-label="Close"><svg aria-hidden="true">…</svg></button>',
  appliesTo: thingsToName,
  expects: ({ element }) => and(named(element), not(namedByIcon(element))),
  exceptions: {
    comboboxWrapper: {
      reason: "In the combobox of ARIA 1.1 the role is on a wrapper, and the field inside it has the name.",
      applies: ({ element: { id, role, tabbable } }, { after }) =>
        role === "combobox" && !tabbable && descendants(after, id).some(takesText),
    },
    iconWord: {
      reason:
        'The ligature of an icon font may be a plain word, such as "search", that happens to say what the control does.',
      applies: ({ element }) => element.namedByIcon === true && !element.name.includes("_"),
      review: true,
    },
  },
  target: ({ element }) => element,
  explain({ element }, { after }) {
    if (element.namedByIcon)
      return `${capitalise(describe(element))} is named only by the ligature of its icon font, where it should have a name that says what it does.`;
    if (isEmptyBox(element))
      return `Tab stops on ${describe(element)} with no role, of which a screen reader says nothing. It should have a role and a name.`;
    const context = closest(after, element.parent, ({ name }) => name);
    return `${capitalise(describe({ ...element, text: undefined }))}${context ? ` in ${describe(context)}` : ""} is exposed with no name, where it should have one that says what it is.`;
  },
  grade: ({ element: { role } }) => ({ wcag: CRITERIA_BY_ROLE[role] ?? ["4.1.2"] }),
  yieldsTo: ["name-stable"],
});
