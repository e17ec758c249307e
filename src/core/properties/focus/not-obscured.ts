import { and, implies, next, not, or } from "../../ltl/formula.ts";
import { focusMoved } from "../../model/focus.ts";
import { inTurn, pageKey, pressesEscape } from "../../model/keys.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInFront, isInside, isLoadingOverlay } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { contains, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

const landingsInFront = stepDomain("landingsInFront", ({ action, before, after }) => {
  const stop = focused(after);
  const isNew = stop && stop.id !== before.focus?.node && after.focus?.visible;
  // Under a loading screen the page is not in use yet.
  const isInUse = !after.layers.some(isLoadingOverlay);
  return isTab(action) && isNew && isInUse && isInFront(after, stop.id) ? [{ stop }] : [];
});

const covered = stateAtom("covered", ({ focus }, stop: NodeFacts) => {
  if (focus?.node !== stop.id) return false;
  return focus.coveredBy === undefined ? undefined : focus.coveredBy !== null;
});

/** WCAG 2.4.11 spares what the user opened, if they can put it away without moving focus. */
const coverMayBeTheUsers = stateAtom("coverMayBeTheUsers", (state) => {
  const cover = state.focus?.coveredBy ?? undefined;
  const layer = state.layers.find((each) => isInside(state, each, cover) || contains(state, cover, each.node));
  return layer ? layer.openedBy !== "itself" : state.pressed.size > 0;
});

const escapeMovesFocus = (step: Transition): boolean => pageKey(step) === "Escape" && focusMoved(step);

const keptFocus = outcomeAtom("keptFocus", (step) => !focusMoved(step));

export const focusNotObscured = property({
  id: "focus-not-obscured",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.11"],
  title: "The focused control is not covered",
  problem: "Focused control is covered",
  severity: "serious",
  harm: "A sighted keyboard user cannot see the control that they are on.",
  fix: "Leave room for sticky bars with scroll-padding, and close popups when focus leaves them.",
  example: "html { scroll-padding-block: 5rem; }",
  appliesTo: landingsInFront,
  expects: ({ stop }) =>
    next(
      or(
        not(covered(stop)),
        and(coverMayBeTheUsers(), implies(pressesEscape(), next(and(keptFocus(), not(covered(stop)))))),
      ),
    ),
  exceptions: {
    escapeMovesFocus: {
      reason: "Escape takes focus elsewhere, so the user can reveal the control only by leaving it and coming back.",
      applies: (_, step) => escapeMovesFocus(step),
      review: true,
    },
  },
  experiment: { next: (_, state, done) => (state.focus?.coveredBy ? inTurn(done, "Escape") : undefined) },
  target: ({ stop }) => stop,
  explain: ({ stop }, step) => {
    const state = escapeMovesFocus(step) ? step.before : step.after;
    return `${capitalise(describe(stop))} took focus while wholly covered by ${describe(nodeAt(state, state.focus?.coveredBy))}, where at least a part of it should show.`;
  },
});
