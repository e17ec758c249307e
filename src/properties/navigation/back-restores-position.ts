import { always, forEach, implies, next, not, or } from "../../ltl/formula.ts";
import { property } from "../property.ts";
import { exposedFocus, tabStops } from "../words/focus.ts";
import { inTurn, pressesTab } from "../words/keys.ts";
import { pageOf } from "../words/page.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

const returns = stepDomain("returns", (step) =>
  "back" in step.action && step.viewReplaced ? pageOf(step.after).map((page) => ({ page })) : [],
);

const startsFromTop = stateAtom("startsFromTop", (state) => {
  const stops = tabStops(state);
  return stops.length > 1 && state.focus?.node === stops[0]?.id;
});

export const backRestoresPosition = property({
  id: "back-restores-position",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.3"],
  title: "Back returns the user to their place",
  harm: "After each look at an item, the user goes through the whole list again to reach the next.",
  fix: "Keep the link that was followed in the history entry, and focus it when the user comes back.",
  example: "addEventListener('popstate', ({ state }) => document.getElementById(state?.link)?.focus());",
  formula: always(forEach(returns, () => next(or(exposedFocus(), implies(pressesTab(), next(not(startsFromTop()))))))),
  target: ({ page }) => page,
  explain: () =>
    "After a link and Back, focus was nowhere, and the next Tab started from the top of the page instead of at that link.",
  followUp: (_, __, done) => inTurn(done, "Tab"),
});
