/** Keys that concern the page and no control in particular. */

import { surelyActs } from "../../core/model/effect.ts";
import { focusMoved } from "../../core/model/focus.ts";
import { plainStops } from "../../core/model/shortcuts.ts";
import { RESERVED_KEYS } from "../../core/properties/control/reserved-keys-free.ts";
import type { Settings } from "../../core/settings/settings.ts";
import type { Locator } from "../../core/trace/action.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { type Actor, canUse } from "./actor.ts";
import { type Draft, Priority } from "./trial.ts";

const PRINTABLE_KEYS = [..."abcdefghijklmnopqrstuvwxyz/?.+"];

/** So many shortcuts are tested. A page's others are taken to behave the same. */
const MOST_SHORTCUTS = 4;

const isShortcut = (step: Transition): boolean => step.prevented || surelyActs(step) || focusMoved(step);

export function trialsOfPage(state: State, { allowWrites, disabled }: Settings): Draft[] {
  const stop = plainStops(state)[0];
  const at = stop && locatorOf(state, stop);
  const reserved: Draft = {
    key: "reserved keys",
    priority: Priority.thorough,
    activity: "Trying the browser's own keys",
    at,
    script: { kind: "page-keys", keys: [...RESERVED_KEYS] },
  };
  const printable: Draft = {
    key: "printable keys",
    priority: Priority.thorough,
    activity: "Trying single-key shortcuts",
    at,
    fresh: at ? undefined : true,
    script: { kind: "page-keys", keys: PRINTABLE_KEYS },
  };
  // Nothing says what an unknown shortcut does, so none is tried while writes get through.
  const triesShortcuts = !allowWrites && !disabled.includes("shortcut-can-be-disabled");
  return [...(disabled.includes("reserved-keys-free") ? [] : [reserved]), ...(triesShortcuts ? [printable] : [])];
}

/** Without `at`, the keys are pressed with focus on the page itself, as a load leaves it. */
export async function pressPageKeys(actor: Actor, at: Locator | undefined, keys: string[]): Promise<void> {
  if (at ? !(await actor.goTo(at)) : actor.state.focus) return;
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
