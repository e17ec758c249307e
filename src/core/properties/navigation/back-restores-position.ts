import { and, implies, next, not, or, until } from "../../ltl/formula.ts";
import { changesUrl } from "../../model/effect.ts";
import { exposedFocus, tabStops } from "../../model/focus.ts";
import { activationsIn, isProbe, pressesTab } from "../../model/keys.ts";
import { mainOf, pageOf } from "../../model/page.ts";
import { stateAtom, stepAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

const followedLinks = stepDomain("followedLinks", (step) =>
  activationsIn(step)
    .filter(({ control }) => control.role === "link" && step.viewReplaced && changesUrl(step))
    .flatMap(({ control }) => pageOf(step.before).map((page) => ({ page, link: control }))),
);

const isLookingAround = (step: Transition): boolean =>
  (isTab(step.action) || isProbe(step) || "wait" in step.action) && !changesUrl(step);

const looksAround = stepAtom("looksAround", isLookingAround);

/** Unknown once the user has gone on to do something else. */
const goesBack = stepAtom("goesBack", (step) => {
  if ("back" in step.action && step.viewReplaced) return true;
  return isLookingAround(step) ? false : undefined;
});

/** Where the browser kept its starting point, that is the top of the view. The link itself may be first there. */
const startsFromTop = stateAtom("startsFromTop", (state, link: NodeFacts) => {
  const [stops, main, focus] = [tabStops(state), mainOf(state), focused(state)];
  const tops = [stops[0], stops.find(({ id }) => contains(state, main?.id, id))];
  return focus !== undefined && focus.href !== link.href && tops.some((top) => top?.id === focus.id);
});

export const backRestoresPosition = property({
  id: "back-restores-position",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.3"],
  title: "Back returns the user to their place",
  problem: "Back loses the user's place",
  severity: "minor",
  harm: "After each look at an item, the user goes through the whole list again to reach the next.",
  fix: "Keep the link that was followed in the history entry, and focus it when the user comes back.",
  example: "addEventListener('popstate', ({ state }) => document.getElementById(state?.link)?.focus());",
  appliesTo: followedLinks,
  expects: ({ link }) =>
    next(
      until(
        looksAround(),
        and(goesBack(), next(or(exposedFocus(), implies(pressesTab(), next(not(startsFromTop(link))))))),
      ),
    ),
  experiment: {
    anyTime: true,
    next: (_, { via }) => (via && "back" in via.action ? { key: "Tab" } : undefined),
  },
  target: ({ page }) => page,
  explain: ({ link }) =>
    `After ${describe(link)} and Back, focus was nowhere, and the next Tab started from the top instead of at that link.`,
});
