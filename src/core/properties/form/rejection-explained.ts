import { next, or } from "../../ltl/formula.ts";
import { changesOutside, effectOf, isAnnounced } from "../../model/effect.ts";
import { lateRegion } from "../../model/feedback.ts";
import { focusMoved } from "../../model/focus.ts";
import { fieldBeside, focusesSummary, isInvalid, isReadWith, says, showsBrowserMessage } from "../../model/forms.ts";
import { activationsIn } from "../../model/keys.ts";
import { opensOrClosesLayer } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { eventsOf } from "../../trace/change.ts";
import { describe, quote } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField, isGroup } from "../../trace/roles.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { allNodes, closest, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

interface FieldError {
  field: NodeFacts;
  text: string;
  /** The sentence that the text is part of. */
  phrase: string;
}

const firesSubmit = ({ observation }: Transition): boolean => eventsOf(observation, "submit").length > 0;

/** Enter in a field clicks the form's submit button, and the browser fires no `submit` for a form that it refuses. */
function triesToSubmit(step: Transition): boolean {
  const { before, observation } = step;
  const clicksSubmit = eventsOf(observation, "click").some(({ node }) => nodeAt(before, node)?.submits);
  return clicksSubmit || firesSubmit(step) || eventsOf(observation, "invalid").some(({ prevented }) => prevented);
}

/** A form that was accepted and reset has empty required fields too. */
function keptItsValue({ before }: Transition, field: NodeFacts): boolean {
  const former = nodeAt(before, field.id);
  return former !== undefined && former.field?.version === field.field?.version;
}

function looksRefused(step: Transition, field: NodeFacts): boolean {
  const former = nodeAt(step.before, field.id);
  if (!former) return false;
  if (!triesToSubmit(step)) return field.states.invalid !== undefined && !former.states.invalid;
  const tookFocus = focusMoved(step) && step.after.focus?.node === field.id;
  // An empty field may be optional, and the text beside it a word of thanks that is announced in other words.
  const isMissing = field.field?.filled === false && (field.states.required !== undefined || !isAnnounced(step));
  return (
    field.states.invalid !== undefined || ((isInvalid(field) || isMissing || tookFocus) && keptItsValue(step, field))
  );
}

const errorsShown = (step: Transition, control: NodeFacts): FieldError[] =>
  changesOutside(step, control).gained.flatMap(({ node, text, phrase }) => {
    const field = fieldBeside(step.after, node);
    return field && looksRefused(step, field) ? [{ field, text, phrase }] : [];
  });

function refusedByBrowser(step: Transition): NodeFacts | undefined {
  const fields = eventsOf(step.observation, "invalid").flatMap(({ node }) => nodeAt(step.after, node) ?? []);
  return triesToSubmit(step) ? fields.find((field) => keptItsValue(step, field)) : undefined;
}

const rejections = stepDomain("rejections", (step) =>
  activationsIn(step).flatMap(({ control, key }) => {
    const mayRefuse = control.role === "button" || (isField(control) && key === "Enter");
    if (!mayRefuse || step.viewReplaced || opensOrClosesLayer(step)) return [];
    const errors = errorsShown(step, control);
    const field = errors[0]?.field ?? refusedByBrowser(step);
    return field
      ? [{ form: closest(step.after, field.id, ({ tag }) => tag === "form") ?? control, field, errors }]
      : [];
  }),
);

/** A script that hears `submit`, calls `checkValidity()` and shows its own errors fires the same events, with no bubble. */
const browserExplains = outcomeAtom(
  "browserExplains",
  (step, errors: FieldError[]) =>
    effectOf(step).browser || (showsBrowserMessage(step) && !(firesSubmit(step) && errors.length > 0)),
);

const isLinked = ({ after }: Transition, text: string): boolean =>
  allNodes(after).some((node) => (isField(node) || isGroup(node)) && isReadWith(node, text));

/** In its name, or in its description. Long descriptions are cut short in the trace, so any change of one counts. */
const fieldGains = ({ altered }: Transition, { field, text }: FieldError): boolean =>
  altered.some(
    ({ from, to }) =>
      to.id === field.id &&
      ((to.description && from.description !== to.description) || (from.name !== to.name && says(to.name, text))),
  );

/** In "<b>Email</b> is required", the part that is a field's name does not tell the error. */
const onlyNamesField = ({ before }: Transition, { text }: FieldError, errors: FieldError[]): boolean =>
  errors.length > 1 && allNodes(before).some((node) => (isField(node) || isGroup(node)) && says(node.name, text));

function reachesUser(step: Transition, error: FieldError, errors: FieldError[]): boolean {
  const { field, text, phrase } = error;
  const isSpoken = step.announcements.some((spoken) => !spoken.unreliable && says(spoken.text, text));
  const isTied = onlyNamesField(step, error, errors) ? says(field.description ?? "", phrase) : isLinked(step, text);
  return isSpoken || isTied || fieldGains(step, error);
}

/** No error came beside a field. It may be elsewhere, or still be there from the last refusal. */
function explainsOtherwise(step: Transition, field: NodeFacts): boolean {
  const focus = focusMoved(step) ? focused(step.after) : undefined;
  return (
    isAnnounced(step) ||
    step.gained.some(({ text }) => isLinked(step, text)) ||
    Boolean(field.states.invalid && field.description) ||
    (focus !== undefined && (focus.description !== undefined || !isField(focus)))
  );
}

const pageExplains = outcomeAtom("pageExplains", (step, field: NodeFacts, errors: FieldError[]) => {
  if (focusesSummary(step)) return true;
  return errors.length > 0 ? errors.some((error) => reachesUser(step, error, errors)) : explainsOtherwise(step, field);
});

export const rejectionExplained = property({
  id: "rejection-explained",
  paperId: "L3-01",
  tier: "violation",
  basis: "wcag",
  wcag: ["1.3.1", "4.1.3"],
  title: "A refused form says why",
  problem: "Form is refused without saying why",
  severity: "serious",
  causes: ["handler"],
  harm: "The user submits the form, hears nothing, and cannot tell that it failed or what to mend.",
  fix: "Tie each error to its field with aria-describedby, and move focus to the first wrong field or to a summary.",
  example: '<input aria-invalid="true" aria-describedby="email-error">\n<p id="email-error">Enter an email address</p>',
  appliesTo: rejections,
  expects: ({ field, errors }) => next(or(browserExplains(errors), pageExplains(field, errors))),
  exceptions: { lateRegion },
  target: ({ form }) => form,
  explain: ({ field, errors: [error] }) =>
    error
      ? `The form was refused and ${quote(error.phrase)} appeared beside ${describe(field)}, but the text is not tied to the field, focused or announced.`
      : `The form was refused because of ${describe(field)}. The browser's message was suppressed, and nothing that a screen reader would say took its place.`,
  // 3.3.1 asks only that the error be in text, and not that the text be tied to the field or announced.
  grade: (_, { gained }) => (gained.length > 0 ? undefined : { wcag: ["3.3.1"] }),
});
