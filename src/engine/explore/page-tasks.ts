/** Keys that concern the page and no control in particular. */

import { surelyActs } from "../../core/model/effect.ts";
import { focusMoved } from "../../core/model/focus.ts";
import { plainStops } from "../../core/model/shortcuts.ts";
import { RESERVED_KEYS } from "../../core/properties/control/reserved-keys-free.ts";
import type { Settings } from "../../core/settings/settings.ts";
import type { Locator } from "../../core/trace/action.ts";
import { eventsOf } from "../../core/trace/change.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { closest } from "../../core/trace/tree.ts";
import { type Actor, canUse } from "./actor.ts";
import { type Draft, Priority } from "./trial.ts";

const PRINTABLE_KEYS = [..."abcdefghijklmnopqrstuvwxyz/?.+"];

/** So many shortcuts are tested. A page's others are taken to behave the same. */
const MOST_SHORTCUTS = 4;
/** A feed has no end. */
const MOST_SCREENS = 12;

const isShortcut = (step: Transition): boolean => step.prevented || surelyActs(step) || focusMoved(step);

export function trialsOfPage(state: State, { allowWrites, disabled }: Settings): Draft[] {
  const stops = plainStops(state);
  const startingOn = (stop: NodeFacts | undefined): Pick<Draft, "at" | "fresh"> =>
    stop ? { at: locatorOf(state, stop) } : { fresh: true };
  const start = startingOn(stops[0]);
  const drafts: Draft[] = [];
  if (!disabled.includes("reserved-keys-free")) {
    drafts.push({
      key: "reserved keys",
      priority: Priority.thorough,
      activity: "Trying the browser's own keys",
      at: start.at,
      script: { kind: "page-keys", keys: [...RESERVED_KEYS] },
    });
  }
  // Nothing says what an unknown shortcut does, so none is tried while writes get through.
  if (!allowWrites && !disabled.includes("shortcut-can-be-disabled")) {
    drafts.push({
      key: "printable keys",
      priority: Priority.thorough,
      activity: "Trying single-key shortcuts",
      ...start,
      script: { kind: "page-keys", keys: PRINTABLE_KEYS },
    });
  }
  if (state.page.watchesScroll) {
    drafts.push({
      key: "scrolling",
      priority: Priority.more,
      activity: "Scrolling through the page",
      // The key scrolls the nearest box round focus that can, and an application's main part often has a box of its own.
      ...startingOn(stops.find(({ id }) => closest(state, id, ({ role }) => role === "main")) ?? stops[0]),
      script: { kind: "scroll" },
    });
  }
  return drafts;
}

/** Without `at`, focus must be on the page itself, as a load leaves it. Elsewhere it may be in a field, which would take the keys. */
const takeStart = async (actor: Actor, at: Locator | undefined): Promise<boolean> =>
  at ? actor.goTo(at) : !actor.state.focus;

/** A document may render more of itself only as it is scrolled. No Tab leads to such content. */
export async function scrollThrough(actor: Actor, at: Locator | undefined): Promise<void> {
  if (!(await takeStart(actor, at))) return;
  for (let screens = 0; screens < MOST_SCREENS && !actor.session.needsReload; screens++) {
    const step = (await actor.press("PageDown"))?.step;
    if (!step || step.prevented || eventsOf(step.observation, "scroll").length === 0) return;
  }
}

export async function pressPageKeys(actor: Actor, at: Locator | undefined, keys: string[]): Promise<void> {
  if (!(await takeStart(actor, at))) return;
  const { frontier } = actor;
  for (const key of keys) {
    actor.session.beginTask();
    const judged = await actor.press(key);
    if (!judged) return;
    if (!PRINTABLE_KEYS.includes(key) || !isShortcut(judged.step)) {
      if (judged.faults.length > 0) return;
      continue;
    }
    frontier.shortcuts = [...(frontier.shortcuts ?? []), key];
    if (!at || frontier.shortcuts.length >= MOST_SHORTCUTS || actor.session.needsReload) return;
    // The next key must not be typed into what this one opened.
    if (judged.step.opened.length > 0) await actor.closeLayer();
    if (!canUse(actor.state, at) || !(await actor.goTo(at))) return;
  }
}
