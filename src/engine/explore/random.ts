/** The A11yLTLNav paper's strategy, as a baseline: a random key among those that make sense where focus is. */

import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { tabStops } from "../../core/model/focus.ts";
import { activeItem, compositeOf } from "../../core/trace/composite.ts";
import { hash } from "../../core/trace/hash.ts";
import { isControl, RANGE_ROLES, takesText } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import { SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { Actor } from "./actor.ts";
import { Confirmer } from "./confirm.ts";
import { Priority } from "./trial.ts";

const STEPS_PER_LOAD = 300;

/** A key that is listed twice is twice as likely. */
function keysFor(state: State): string[] {
  const item = activeItem(state, state.focus?.node);
  const keys = ["Tab", "Tab", "Tab", "Shift+Tab"];
  if (state.layers.length > 0) keys.push("Escape");
  if (!item) return keys;
  if (isControl(item) || item.suggestsClick) keys.push("Enter", ...(takesText(item) ? [] : ["Space"]));
  if (takesText(item)) keys.push("a", "e", "Backspace");
  const takesArrows =
    compositeOf(state, item.id) ??
    (RANGE_ROLES.has(item.role) || item.role === "combobox" || item.role === "radio" || item.states.haspopup);
  return takesArrows ? [...keys, "ArrowDown", "ArrowUp", "ArrowRight", "ArrowLeft"] : keys;
}

/** It never runs out of keys, so only the budget ends it. */
export async function exploreAtRandom(session: Session): Promise<void> {
  const { settings, result } = session.context;
  const generator = xoroshiro128plus(settings.seed);
  const actor = new Actor(session);
  const confirmer = new Confirmer(session);
  const states = new Set<string>();
  for (;;) {
    session.recorder.activity = "Pressing random keys";
    if (session.canReload && (session.needsReload || session.trail.length > STEPS_PER_LOAD)) await session.load(SEARCH);
    const keys = keysFor(session.state);
    const { step } = (await actor.press(keys[uniformInt(generator, 0, keys.length - 1)] as string)) ?? {};
    if (step && step.shown.length + step.hidden.length > 0) {
      result.stats.states = Math.max(
        states.add(hash(String(tabStops(step.after).map(({ signature }) => signature)))).size,
        1,
      );
    }
    while (await confirmer.workBefore(Priority.shrink));
  }
}
