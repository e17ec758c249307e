/** Keys that concern the page and no control in particular. */

import { tabStops } from "../../core/model/focus.ts";
import { RESERVED_KEYS } from "../../core/properties/control/reserved-keys-free.ts";
import type { Settings } from "../../core/settings/settings.ts";
import type { Locator } from "../../core/trace/action.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import { isField } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import type { Actor } from "./actor.ts";
import { type Draft, Priority } from "./trial.ts";

const PRINTABLE_KEYS = [..."abcdefghijklmnopqrstuvwxyz/?.+"];

export function trialsOfPage(state: State, { allowWrites, disabled }: Settings): Draft[] {
  const stop = tabStops(state).find((node) => !isField(node) && !node.states.haspopup && !compositeOf(state, node.id));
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
  for (const key of keys) {
    actor.session.beginTask();
    const judged = await actor.press(key);
    // One shortcut is enough to ask the question, and the next might be typed into what it opened.
    if (!judged || judged.faults.length > 0) return;
  }
}
