import { always, forEach, next, or } from "../../ltl/formula.ts";
import { eventsOf } from "../../trace/change.ts";
import { describe, quote } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import { focused } from "../../trace/state.ts";
import { allNodes, closest, nodeAt, nodesAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { changesOutside, mayBeAnnounced } from "../words/feedback.ts";
import { focusMoved } from "../words/focus.ts";
import { fieldBeside, focusesSummary, isInvalid, showsBrowserMessage } from "../words/forms.ts";
import { activationsIn } from "../words/keys.ts";
import { opensOrClosesLayer } from "../words/layers.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const rejections = stepDomain("rejections", (step) =>
  activationsIn(step).flatMap(({ control, key }) => {
    const { after, observation } = step;
    const mayRefuse = control.role === "button" || (isField(control) && key === "Enter");
    if (!mayRefuse || step.viewReplaced || opensOrClosesLayer(step)) return [];
    const errors = changesOutside(step, control).gained.flatMap(({ node, text }) => {
      const field = fieldBeside(after, node);
      const isSubmitted = control.submits ?? eventsOf(observation, "submit").length > 0;
      const wasEmptied = field?.field?.version !== nodeAt(step.before, field?.id)?.field?.version;
      const isWrong =
        field &&
        step.before.nodes.has(field.id) &&
        (isInvalid(field) || (isSubmitted && field.field?.filled === false && !wasEmptied));
      return field && isWrong && (isSubmitted || field.states.invalid) ? [{ field, text }] : [];
    });
    const refused = nodesAt(
      after,
      eventsOf(observation, "invalid").map(({ node }) => node),
    );
    const field = errors[0]?.field ?? (control.submits || isField(control) ? refused[0] : undefined);
    return field ? [{ form: closest(after, field.id, ({ tag }) => tag === "form") ?? control, field, errors }] : [];
  }),
);

type FieldError = { field: NodeFacts; text: string };

const browserExplains = outcomeAtom("browserExplains", showsBrowserMessage);

const pageExplains = outcomeAtom("pageExplains", (step, field: NodeFacts, errors: FieldError[]) => {
  const { after } = step;
  if (focusesSummary(step) || step.observation.effects.length > 0) return true;
  const isLinked = (text: string): boolean =>
    allNodes(after).some(
      (node) => (isField(node) || /group$/.test(node.role)) && `${node.name} ${node.description}`.includes(text),
    );
  const isSpoken = (text: string): boolean =>
    step.announcements.some((announcement) => announcement.text.includes(text));
  if (errors.length > 0) return errors.some(({ text }) => isLinked(text) || isSpoken(text));
  if (mayBeAnnounced(step)) return true;
  // The same refusal a second time shows nothing new.
  const focus = focused(after);
  return (
    step.gained.some(({ text }) => isLinked(text)) ||
    Boolean(field.states.invalid && field.description) ||
    Boolean(focus && focusMoved(step) && (focus.description || !isField(focus)))
  );
});

export const rejectionExplained = property({
  id: "rejection-explained",
  paperId: "L3-01",
  tier: "violation",
  basis: "wcag",
  wcag: ["3.3.1"],
  title: "A refused form says why",
  harm: "The user submits the form, hears nothing, and cannot tell that it failed or what to mend.",
  fix: "Tie each error to its field with aria-describedby, and move focus to the first wrong field or to a summary.",
  example: '<input aria-invalid="true" aria-describedby="email-error">\n<p id="email-error">Enter an email address</p>',
  formula: always(forEach(rejections, ({ field, errors }) => next(or(browserExplains(), pageExplains(field, errors))))),
  target: ({ form }) => form,
  explain: ({ field, errors: [error] }) =>
    error
      ? `The form was refused and ${quote(error.text)} appeared beside ${describe(field)}, but the text is not tied to the field, focused or announced.`
      : `The form was refused because of ${describe(field)}. The browser's message was suppressed, and nothing that a screen reader would say took its place.`,
});
