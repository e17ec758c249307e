import { next } from "../../ltl/formula.ts";
import { canGoBack, changesRoute } from "../../model/effect.ts";
import { fellToFrame, hasExposedFocus, tabStops } from "../../model/focus.ts";
import { isModal } from "../../model/layers.ts";
import { rebuiltStops } from "../../model/time.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { isIdle, LONGEST_TIMER_MS } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { describe } from "../../trace/describe.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { type Lead, property } from "../property.ts";

/** So many kinds of rebuilt control are tried after one refresh. */
const TRIED_KINDS = 4;

const IDLE = { idle: LONGEST_TIMER_MS };

/** A person who presses no key may still scroll a virtual list, or close a menu by moving the pointer. */
const isRebuilt = (step: Transition, control: NodeFacts): boolean =>
  !step.after.nodes.has(control.id) &&
  eventsOf(step.observation, "scroll").length === 0 &&
  rebuiltStops(step).some(({ place }) => place === control.place);

const focusLeftAlone = stepDomain("focusLeftAlone", (step) => {
  const control = focused(step.before);
  if (!control || !hasExposedFocus(step.before)) return [];
  return isIdle(step.action) || ("wait" in step.action && isRebuilt(step, control)) ? [{ control }] : [];
});

const keepsFocus = outcomeAtom("keepsFocus", (step) => hasExposedFocus(step.after) && !fellToFrame(step));

/** One wait in each view shows which controls are rebuilt, and then each kind of them is waited on. */
function leadsIn(state: State): Lead[] {
  const { via, page } = state;
  if (!via) return [];
  const rebuilt = rebuiltStops(via).slice(0, TRIED_KINDS);
  const leads = rebuilt.map(
    (stop): Lead => ({ sample: `idle on ${stop.place}`, at: locatorOf(state, stop), action: IDLE }),
  );
  // A message from a server cannot be hurried, so only one control in a run waits for one.
  if (leads[0] && !isIdle(via.action))
    leads.push({ ...leads[0], sample: "live idle", action: { ...IDLE, live: true } });
  const isNewView = via.viewReplaced || via.opened.some(isModal);
  const hasTimer = page.hasTimers === true || via.observation.pending === true;
  const first = isNewView && hasTimer ? tabStops(state).find(({ id }) => !via.before.nodes.has(id)) : undefined;
  if (first) leads.push({ sample: `idle in ${first.signature}`, at: locatorOf(state, first), action: IDLE });
  return page.hasTimers ? [{ sample: "idle", action: IDLE }, ...leads] : leads;
}

export const focusSurvivesRefresh = property({
  id: "focus-survives-refresh",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.3"],
  title: "Focus survives an update that the page makes by itself",
  problem: "Refresh drops focus",
  severity: "serious",
  causes: ["focus"],
  harm: "A user who pauses to read or listen loses their place, and a screen reader starts again from the top.",
  fix: "Update the elements that are there, with stable keys. If they must be replaced, focus the new one that stands for the old.",
  example:
    "const { id } = document.activeElement;\nrender();\ndocument.getElementById(id)?.focus({ preventScroll: true });",
  appliesTo: focusLeftAlone,
  expects: () => next(keepsFocus()),
  exceptions: {
    navigates: {
      reason: "The page went to another address or opened a dialog. Other properties say where focus belongs then.",
      // A dashboard keeps its range of time in the query, and rewrites that with each refresh.
      applies: (_, step) => changesRoute(step) || canGoBack(step) || step.opened.some(isModal),
    },
  },
  experiment: { leads: leadsIn },
  target: ({ control }) => control,
  explain: ({ control }) =>
    `With no key pressed, the page updated itself and focus fell from ${describe(control)} to the page body, where it should have stayed.`,
  yieldsTo: ["focus-survives-activation"],
});
