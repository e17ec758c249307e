import { and, implies, next } from "../../ltl/formula.ts";
import { changesOutside, type Elsewhere, mayBeAnnounced, navigates } from "../../model/effect.ts";
import { announced, feedback, lateRegion } from "../../model/feedback.ts";
import { activationsIn, counterpartOf, editsText } from "../../model/keys.ts";
import { opensOrClosesLayer } from "../../model/layers.ts";
import { type InputResult, inputResultOf } from "../../model/results.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describeAction } from "../../trace/action.ts";
import { capitalise, describe, quote } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { EventOf } from "../../trace/observation.ts";
import { ITEM_ROLES, isField, takesText } from "../../trace/roles.ts";
import type { Transition } from "../../trace/state.ts";
import { closest, contains, nodeAt, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** More than this, in pieces or in characters, is content and not a message. */
const MESSAGE_PIECES = 4;
const MESSAGE_LENGTH = 200;

/** So few changes in a list or table are a figure that was updated, such as a total, and not new items. */
const UPDATED_FIGURES = 2;

const CONTENT_ROLES = [...ITEM_ROLES, "heading", "group", "tabpanel", "figure"];

type Region = EventOf<"shown">;

/** It took the place of another region, as a slide does, or as anything does that is rendered again. */
function replacesAnother({ after, hidden }: Transition, { node }: Region): boolean {
  return hidden.some(({ parent, text }) => text !== "" && parent === nodeAt(after, node)?.parent);
}

/** Most of its text was there before. */
function isRenderedAgain(step: Transition, region: Region): boolean {
  const news = step.gained.filter(({ node }) => contains(step.after, region.node, node));
  return replacesAnother(step, region) && news.map(({ text }) => text).join(" ").length < region.text.length / 2;
}

function comesWithItsLike({ after, shown }: Transition, { node }: Region): boolean {
  const own = nodeAt(after, node);
  return shown.some((other) => {
    const sibling = nodeAt(after, other.node);
    return other.node !== node && sibling?.parent === own?.parent && sibling?.place === own?.place;
  });
}

/** A label that comes just before new fields is a part of them. */
function labelsNewFields({ after, shown }: Transition, { node }: Region): boolean {
  const siblings = nodeAt(after, nodeAt(after, node)?.parent)?.children ?? [];
  const following = siblings[siblings.indexOf(node) + 1];
  return (
    subtree(after, node).some(({ tag }) => tag === "label") &&
    shown.some((other) => other.node === following && subtree(after, following).some(isField))
  );
}

const hasStructure = ({ after }: Transition, { node }: Region): boolean =>
  subtree(after, node).some(({ role }) => CONTENT_ROLES.includes(role));

const isContent = (step: Transition, region: Region): boolean =>
  !isRenderedAgain(step, region) &&
  (region.controls > 0 ||
    region.text.length >= MESSAGE_LENGTH ||
    comesWithItsLike(step, region) ||
    labelsNewFields(step, region) ||
    hasStructure(step, region));

const isToast = (step: Transition, region: Region): boolean =>
  region.floating &&
  region.text !== "" &&
  region.text.length < MESSAGE_LENGTH &&
  !replacesAnother(step, region) &&
  !comesWithItsLike(step, region);

/** A result, count, toast or error among the changes. */
function messageIn(step: Transition, { shown, gained }: Elsewhere): string | undefined {
  const { after } = step;
  const toast = shown.find((region) => isToast(step, region));
  if (toast) return toast.text;
  const content = shown.filter((region) => isContent(step, region));
  const loose = gained.filter(({ node }) => !content.some((region) => contains(after, region.node, node)));
  const outsideItems = loose.filter(({ node }) => !closest(after, node, ({ role }) => ITEM_ROLES.has(role)));
  const pieces = loose.length <= UPDATED_FIGURES ? loose : outsideItems;
  return pieces.length <= MESSAGE_PIECES ? pieces[0]?.phrase : undefined;
}

/** What the control did to the content, in words. A region that came back with no new text was only rendered again. */
function contentChangeOf(step: Transition, { shown, hidden, gained }: Elsewhere): string | undefined {
  const [text, gone] = [gained[0], hidden[0]];
  if (text) return `showed ${quote(text.phrase)}`;
  if (step.reordered) return "changed the order of some items";
  if (shown.length > 0) return !gone && shown.every((region) => region.text === "") ? "showed new controls" : undefined;
  return gone && step.lost.length > 0 ? `removed ${quote(gone.text)}` : undefined;
}

function changeMadeBy(step: Transition, control: NodeFacts): { change: string; isMessage: boolean } | undefined {
  const changes = changesOutside(step, counterpartOf(step, control) ?? control);
  const change = contentChangeOf(step, changes);
  if (change === undefined) return undefined;
  const message = messageIn(step, changes);
  return message === undefined ? { change, isMessage: false } : { change: `showed ${quote(message)}`, isMessage: true };
}

/** After a tick, the user hears the new state and may expect a count or a price to follow. */
function changeByInput({ control, filters, summary }: InputResult): { change: string; isMessage: boolean } {
  if (summary === undefined) return { change: "changed the results", isMessage: false };
  const isCountOfResults = filters && /\p{N}/u.test(summary) && !/\p{Sc}|\p{N}[.,]\p{N}{2}\b/u.test(summary);
  return {
    change: `${filters ? "changed the results and " : ""}showed ${quote(summary)}`,
    isMessage: takesText(control) || isCountOfResults,
  };
}

const isInput = outcomeAtom("isInput", (step) => inputResultOf(step) !== undefined);

const effectfulActivations = stepDomain("effectfulActivations", (step) => {
  const result = inputResultOf(step);
  if (result) return [{ control: result.control, ...changeByInput(result) }];
  if (step.viewReplaced || opensOrClosesLayer(step)) return [];
  return activationsIn(step).flatMap(({ control }) => {
    const effect = navigates(step, control) ? undefined : changeMadeBy(step, control);
    return effect ? [{ control, ...effect }] : [];
  });
});

export const changeAnnounced = property({
  id: "change-announced",
  paperId: "L2-11",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.3"],
  pattern: "alert",
  title: "What an action changes elsewhere is announced",
  problem: "Change is not announced",
  severity: "moderate",
  causes: ["change", "handler"],
  harm: "A screen-reader user presses the control and hears nothing, so cannot tell whether it worked.",
  fix: 'Write the message into a role="status" element that is already in the page, or move focus to the new content.',
  example: '<p role="status"></p>\n<script>status.textContent = "Added to your cart";</script>',
  appliesTo: effectfulActivations,
  // A field's own new value or state says nothing of the results or the count that it has changed.
  expects: ({ control }) => next(and(feedback(control), implies(isInput(), announced()))),
  exceptions: {
    content: {
      reason: "What changed is content, or a figure that follows from a choice, so the user may expect it.",
      applies: ({ isMessage }) => !isMessage,
      review: true,
    },
    lateRegion,
  },
  target: ({ control }) => control,
  explain({ control, change }, step) {
    const silence = mayBeAnnounced(step)
      ? "in a live region that was inserted with it, which only some screen readers speak"
      : `with no announcement${inputResultOf(step) ? "" : ", no move of focus and no change of its own state"}`;
    const action = editsText(step) ? "Typing in" : `${capitalise(describeAction(step.action))} on`;
    return `${action} ${describe(control)} ${change} ${silence}. A screen reader should have been told.`;
  },
  yieldsTo: [
    "disclosure-exposes-state",
    "expanded-matches-region",
    "rejection-explained",
    "invalid-field-explained",
    "input-keeps-context",
    "progress-announced",
    "activation-key-works",
  ],
});
