import { next, or } from "../../ltl/formula.ts";
import {
  fieldBeside,
  isReadWith,
  refusedTogether,
  showsBrowserMessage,
  summaryNames,
  withItsGroups,
} from "../../model/forms.ts";
import { editsText, isProbe } from "../../model/keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describeAction } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { remember, successor } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { isExposed } from "../../trace/tree.ts";
import { property } from "../property.ts";

const fieldsTurningInvalid = stepDomain("fieldsTurningInvalid", (step) => {
  if (isProbe(step) || step.observation.keyframe) return [];
  return step.observation.nodes.flatMap((field) => {
    const former =
      isField(field) && field.states.invalid ? successor(step.before, remember(step.after, field)) : undefined;
    return former && !former.states.invalid && isExposed(step.after, field.id)
      ? [{ field, formerName: former.name }]
      : [];
  });
});

/** While the user is still typing, the message may be held back until they leave the field. */
const hasLinkedGuidance = outcomeAtom("hasLinkedGuidance", (step, field: NodeFacts, formerName: string) => {
  const isGuidance = (node: NodeFacts): boolean =>
    node.description !== undefined || step.gained.some(({ text }) => isReadWith(node, text));
  if (field.name !== formerName || withItsGroups(step.after, field).some(isGuidance)) return true;
  return editsText(step) && step.gained.length === 0 ? undefined : false;
});

const browserShowsMessage = outcomeAtom("browserShowsMessage", showsBrowserMessage);

const summaryNamesIt = outcomeAtom("summaryNamesIt", summaryNames);

/** An error that is announced from beside its own field needs no name to be understood. */
const announcedBeside = outcomeAtom("announcedBeside", ({ announcements, after }, field: NodeFacts) =>
  announcements.some(({ node }) => node !== undefined && fieldBeside(after, node)?.id === field.id),
);

const announcedForGroup = outcomeAtom("announcedForGroup", refusedTogether);

export const invalidFieldExplained = property({
  id: "invalid-field-explained",
  paperId: "L3-02",
  tier: "violation",
  basis: "wcag",
  wcag: ["3.3.1", "1.3.1"],
  title: "A field that turns invalid says why",
  problem: "Field turns invalid without saying why",
  severity: "serious",
  causes: ["change", "handler"],
  harm: 'A screen reader says "invalid entry" and no more, so its user must guess what is wrong.',
  fix: "Point aria-describedby or aria-errormessage at the error text, or put that text in the label.",
  example: "input.ariaInvalid = 'true';\ninput.setAttribute('aria-describedby', error.id);",
  appliesTo: fieldsTurningInvalid,
  expects: ({ field, formerName }) =>
    next(
      or(
        hasLinkedGuidance(field, formerName),
        browserShowsMessage(),
        summaryNamesIt(field),
        announcedBeside(field),
        announcedForGroup(field),
      ),
    ),
  target: ({ field }) => field,
  explain: ({ field }, { action }) =>
    `${capitalise(describe(field))} was marked invalid after ${describeAction(action)}, with no text tied to it that says what is wrong.`,
  // 3.3.1 asks only that the error be in text.
  grade: (_, { gained }) => ({ wcag: [gained.length > 0 ? "1.3.1" : "3.3.1"] }),
  yieldsTo: ["rejection-explained"],
});
