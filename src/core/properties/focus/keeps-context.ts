import { next, not } from "../../ltl/formula.ts";
import { changesUrl, hasSideEffect, leavesPage } from "../../model/effect.ts";
import { hasExposedFocus, isFocusGuard } from "../../model/focus.ts";
import { isModal } from "../../model/layers.ts";
import { pageOf } from "../../model/page.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { describe } from "../../trace/describe.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { isRendered, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** A form that saves itself as an edited field is left answers to the edit, and not to focus. */
const submitsOnFocus = ({ before, observation }: Transition): boolean =>
  eventsOf(observation, "submit").length > 0 && !focused(before)?.field?.version;

/** So does a filter that applies as it is left: only the query of the address changes, and focus goes on. */
const appliesFilter = ({ before, after }: Transition): boolean =>
  Boolean(focused(before)?.field?.version) &&
  hasExposedFocus(after) &&
  before.page.url.split("?")[0] === after.page.url.split("?")[0];

function throwsFocusAway({ after, trail, pastEdge }: Transition): boolean {
  const last = nodeAt(after, trail.at(-1));
  // The browser, not the page, takes focus from a scroll button that it disables or a scroll marker that it redraws.
  if (last?.scrollControls) return false;
  return !after.focus && !pastEdge && last !== undefined && isRendered(after, last.id) && !isFocusGuard(last);
}

function contextChangeOf(step: Transition): string | undefined {
  if (leavesPage(step)) return "went to another page";
  if (step.viewReplaced && changesUrl(step) && !appliesFilter(step)) return "went to another view";
  if (submitsOnFocus(step)) return "submitted a form";
  if (hasSideEffect(step, "window")) return "opened a window";
  if (step.opened.some((layer) => isModal(layer) && layer.openedBy !== "itself") && step.shown.length > 0)
    return "opened a dialog";
  return throwsFocusAway(step) ? "threw focus away" : undefined;
}

const focusings = stepDomain("focusings", (step) => {
  const stop =
    nodeAt(step.before, step.trail[0]) ??
    nodeAt(step.after, step.trail[0]) ??
    focused(step.before) ??
    pageOf(step.before)[0];
  return isTab(step.action) && stop ? [{ stop }] : [];
});

const contextChanged = outcomeAtom("contextChanged", (step) => contextChangeOf(step) !== undefined);

export const focusKeepsContext = property({
  id: "focus-keeps-context",
  tier: "violation",
  basis: "wcag",
  wcag: ["3.2.1"],
  title: "Focus alone changes no context",
  problem: "Focus alone changes the context",
  severity: "serious",
  causes: ["focus", "handler"],
  harm: "A keyboard user who is only passing through is taken somewhere else, or loses their place.",
  fix: "Act on click or Enter, never on focus, and do not call blur() to hide an outline.",
  example: "link.addEventListener('click', open); // not 'focus'",
  appliesTo: focusings,
  expects: () => next(not(contextChanged())),
  target: ({ stop }) => stop,
  explain: ({ stop }, step) =>
    `Tabbing to ${describe(stop)} ${contextChangeOf(step)}, where it should only have moved focus.`,
  judgesLeaving: true,
});
