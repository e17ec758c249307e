import { always, forEach, next, or } from "../../ltl/formula.ts";
import { describeAction, isTyping } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { allNodes, isExposed, lineage } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { fieldBeside, focusesSummary, showsBrowserMessage, wordsOf } from "../words/forms.ts";
import { isProbe } from "../words/keys.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const fieldsTurningInvalid = stepDomain("fieldsTurningInvalid", (step) =>
  isProbe(step)
    ? []
    : step.altered
        .filter(
          ({ from, to }) => isField(to) && to.states.invalid && !from.states.invalid && isExposed(step.after, to.id),
        )
        .map(({ from, to }) => ({ field: to, formerName: from.name })),
);

/** While the user is still typing, the message may be held back until they leave the field. */
const hasLinkedGuidance = outcomeAtom("hasLinkedGuidance", (step, field: NodeFacts, formerName: string) => {
  const { after } = step;
  const described = lineage(after, field.id).some(
    (node) => (node.id === field.id || /group$/.test(node.role)) && node.description,
  );
  if (described || field.name !== formerName || step.gained.some(({ text }) => wordsOf(after, field).includes(text)))
    return true;
  return isTyping(step.action) && step.gained.length === 0 ? undefined : false;
});

const browserExplains = outcomeAtom("browserExplains", showsBrowserMessage);

/** One announced error beside its own field needs no name to be understood. */
const summaryNamesIt = outcomeAtom("summaryNamesIt", (step, field: NodeFacts) => {
  const told = [
    ...step.announcements.map(({ text }) => text),
    ...(focusesSummary(step) ? step.gained.map(({ text }) => text) : []),
  ];
  const words = field.name.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const isBeside = step.announcements.some(
    ({ node }) => node !== undefined && fieldBeside(step.after, node)?.id === field.id,
  );
  const isLinkedTo = focusesSummary(step) && allNodes(step.after).some(({ target }) => target === field.id);
  return isBeside || isLinkedTo || told.some((text) => words.some((word) => text.toLowerCase().includes(word)));
});

export const invalidFieldExplained = property({
  id: "invalid-field-explained",
  paperId: "L3-02",
  tier: "violation",
  basis: "wcag",
  wcag: ["3.3.1", "1.3.1"],
  title: "A field that turns invalid says why",
  harm: 'A screen reader says "invalid entry" and no more, so its user must guess what is wrong.',
  fix: "Point aria-describedby or aria-errormessage at the error text, or put that text in the label.",
  example: "input.ariaInvalid = 'true';\ninput.setAttribute('aria-describedby', error.id);",
  formula: always(
    forEach(fieldsTurningInvalid, ({ field, formerName }) =>
      next(or(hasLinkedGuidance(field, formerName), browserExplains(), summaryNamesIt(field))),
    ),
  ),
  target: ({ field }) => field,
  explain: ({ field }, { action }) =>
    `${capitalise(describe(field))} was marked invalid after ${describeAction(action)}, with no text tied to it that says what is wrong.`,
  yieldsTo: ["rejection-explained"],
});
