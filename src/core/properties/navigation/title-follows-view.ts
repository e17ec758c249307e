import { next } from "../../ltl/formula.ts";
import { pageAddressChange } from "../../model/effect.ts";
import { activationOf, isProbe } from "../../model/keys.ts";
import { pageOf } from "../../model/page.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { capitalise, describe, quote } from "../../trace/describe.ts";
import { focused } from "../../trace/state.ts";
import { property } from "../property.ts";

const routeChanges = stepDomain("routeChanges", (step) => {
  const isRoute = step.viewReplaced && pageAddressChange(step)?.newRoute && activationOf(step)?.control.role !== "tab";
  return isRoute && !isProbe(step) ? pageOf(step.before).map((page) => ({ page })) : [];
});

const titleChanged = outcomeAtom("titleChanged", ({ before, after }) => before.page.title !== after.page.title);

export const titleFollowsView = property({
  id: "title-follows-view",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.2"],
  title: "The title follows the view",
  problem: "Title stays the same in a new view",
  severity: "moderate",
  causes: ["handler"],
  harm: "Every view has the same name in the tab strip, the history and a screen reader's list of windows.",
  fix: "Set document.title whenever the route changes.",
  example: "document.title = view.title + ' – Shop';",
  appliesTo: routeChanges,
  expects: () => next(titleChanged()),
  target: ({ page }) => page,
  explain: (_, { before }) =>
    `${capitalise(describe(focused(before)))} went to another route, and the title stayed ${quote(before.page.title)}.`,
});
