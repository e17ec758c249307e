import { always, forEach, next } from "../../ltl/formula.ts";
import { describeAction } from "../../trace/action.ts";
import { describe, quote } from "../../trace/describe.ts";
import type { EventOf } from "../../trace/observation.ts";
import type { Transition } from "../../trace/state.ts";
import { closest, contains, nodeAt, nodesAt, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { changesOutside, changesUrl, type Elsewhere, feedback, mayBeAnnounced } from "../words/feedback.ts";
import { activationsIn } from "../words/keys.ts";
import { opensOrClosesLayer } from "../words/layers.ts";
import { stepDomain } from "../words/vocabulary.ts";

/** More than this, in pieces or in characters, is content and not a message. */
const MESSAGE_PIECES = 4;
const MESSAGE_LENGTH = 200;

const ITEM_ROLES = ["listitem", "row", "article"];

/** A result, count, toast or error among the changes. */
function messageIn(step: Transition, { shown, gained }: Elsewhere): string | undefined {
  const { after } = step;
  const toast = shown.find(({ floating, text }) => floating && text !== "" && text.length < MESSAGE_LENGTH);
  if (toast) return toast.text;
  const isContent = ({ node, controls, text }: EventOf<"shown">): boolean => {
    const root = nodeAt(after, node);
    const hasLikeSibling = nodesAt(after, nodeAt(after, root?.parent)?.children).some(
      ({ id, place }) => id !== node && place === root?.place && shown.some((each) => each.node === id),
    );
    return (
      controls > 0 ||
      text.length >= MESSAGE_LENGTH ||
      hasLikeSibling ||
      subtree(after, node).some(({ role }) => ITEM_ROLES.includes(role) || role === "heading")
    );
  };
  const content = shown.filter(isContent);
  const loose = gained.filter(({ node }) => !content.some((region) => contains(after, region.node, node)));
  const outsideItems = loose.filter(({ node }) => !closest(after, node, ({ role }) => ITEM_ROLES.includes(role)));
  const pieces = loose.length <= 2 ? loose : outsideItems;
  return pieces.length <= MESSAGE_PIECES ? pieces[0]?.phrase : undefined;
}

const effectfulActivations = stepDomain("effectfulActivations", (step) =>
  activationsIn(step).flatMap(({ control }) => {
    if (step.viewReplaced || opensOrClosesLayer(step) || changesUrl(step)) return [];
    const changes = changesOutside(step, control);
    const added = changes.gained[0]?.phrase ?? changes.shown[0]?.text;
    const removed = step.lost.length > 0 ? changes.hidden[0]?.text : undefined;
    if (added === undefined && removed === undefined) return [];
    // A region that only came back, with no new text, was rendered again.
    if (changes.gained.length === 0 && added !== undefined && (added !== "" || changes.hidden.length > 0)) return [];
    return [{ control, message: messageIn(step, changes), added, removed }];
  }),
);

export const changeAnnounced = property({
  id: "change-announced",
  paperId: "L2-11",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.3"],
  pattern: "alert",
  title: "What an action changes elsewhere is announced",
  harm: "A screen-reader user presses the control and hears nothing, so cannot tell whether it worked.",
  fix: 'Write the message into a role="status" element that is already in the page, or move focus to the new content.',
  example: '<p role="status"></p>\n<script>status.textContent = "Added to your cart";</script>',
  formula: always(forEach(effectfulActivations, ({ control }) => next(feedback(control)))),
  target: ({ control }) => control,
  explain({ control, message, added, removed }, step) {
    const text = message ?? added;
    const change =
      text === undefined ? `removed ${quote(removed ?? "")}` : `showed ${text ? quote(text) : "new controls"}`;
    const silence = mayBeAnnounced(step)
      ? "in a live region that was inserted with it, which only some screen readers speak"
      : "with no announcement, no move of focus and no change of its own state";
    return `${describeAction(step.action)} on ${describe(control)} ${change} ${silence}. A screen reader should have been told.`;
  },
  grade: ({ message }, step) => (message === undefined || mayBeAnnounced(step) ? { tier: "review" } : undefined),
  yieldsTo: [
    "disclosure-exposes-state",
    "expanded-matches-region",
    "rejection-explained",
    "invalid-field-explained",
    "progress-announced",
    "activation-key-works",
  ],
});
