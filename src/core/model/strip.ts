/** The buttons at the ends of a strip that scrolls. Tab brings each of the strip's items into view without them. */
import type { Action, Locator } from "../trace/action.ts";
import { eventsOf } from "../trace/change.ts";
import { locate, locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { commonAncestor, contains } from "../trace/tree.ts";
import { effectOf, surelyActs } from "./effect.ts";
import { clickOn } from "./equivalence.ts";
import { tabStops } from "./focus.ts";
import { stateAtom } from "./vocabulary.ts";
import { enclosing } from "./widgets.ts";

/** The button, if it is out of the Tab order on purpose and shares a box with only a run of like Tab stops. */
export function stripEndOf(state: State, button: NodeFacts, stops: NodeFacts[]): Locator | undefined {
  const { role, focusable, tabbable, risk, submits } = button;
  if (role !== "button" || !focusable || tabbable || risk || submits) return undefined;
  for (const box of enclosing(state, button)) {
    const [first, ...others] = stops.filter(({ id }) => contains(state, box.id, id));
    if (!first) continue;
    const last = others.at(-1);
    if (!last || others.some(({ place }) => place !== first.place)) return undefined;
    return contains(state, commonAncestor(state, first.id, last.id)?.id, button.id)
      ? undefined
      : locatorOf(state, button);
  }
  return undefined;
}

export const nextStripClick = (state: State, end: Locator | undefined): Action | undefined =>
  end && !clickOn(state, end) && locate(state, end) ? { probe: { kind: "click", target: end } } : undefined;

/** The trace does not say what scrolled, and at its own end of the strip such a button does nothing. */
export function mayOnlyScroll(state: State, end: Locator | undefined): boolean {
  const click = end && clickOn(state, end);
  if (!click?.observation.probe) return false;
  if (eventsOf(click.observation, "scroll").length === 0) return !surelyActs(click);
  const { layers, address, browser, sent } = effectOf(click);
  return (
    !(layers || address || browser) && sent === false && tabStops(click.before).length === tabStops(click.after).length
  );
}

/** The verdict is put off until the click, which can only lower a finding to review. */
export const awaitsClick = stateAtom(
  "awaitsClick",
  (state, end: Locator | undefined) => nextStripClick(state, end) !== undefined,
);
