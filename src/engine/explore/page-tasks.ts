/** Keys that concern the page and no control in particular. */

import { tabStops } from "../../core/model/focus.ts";
import { RESERVED_KEYS } from "../../core/properties/control/reserved-keys-free.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import { isField } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import type { Actor } from "./actor.ts";
import { Priority, type Trial } from "./trial.ts";

const PRINTABLE_KEYS = [..."abcdefghijklmnopqrstuvwxyz/?.+"];

export function tasksOfPage(state: State, { allowWrites, disabled }: Settings): Trial[] {
  const stop = tabStops(state).find((node) => !isField(node) && !node.states.haspopup && !compositeOf(state, node.id));
  const at = stop && locatorOf(state, stop);
  const pressing =
    (keys: string[]) =>
    async (actor: Actor): Promise<void> => {
      // With no such stop, the keys are pressed with focus on the page itself, as a load leaves it.
      if (at ? !(await actor.goTo(at)) : actor.state.focus) return;
      for (const key of keys) {
        // One shortcut is enough to ask the question, and the next might be typed into what it opened.
        actor.session.beginTask();
        const judged = await actor.press(key);
        if (!judged || judged.faults.length > 0) return;
      }
    };
  const reserved: Trial = {
    key: "reserved keys",
    priority: Priority.thorough,
    activity: "Trying the browser's own keys",
    at,
    run: pressing(RESERVED_KEYS),
  };
  const printable: Trial = {
    key: "printable keys",
    priority: Priority.thorough,
    activity: "Trying single-key shortcuts",
    at,
    fresh: at ? undefined : true,
    run: pressing(PRINTABLE_KEYS),
  };
  // Nothing says what an unknown shortcut does, so none is tried while writes get through.
  const triesShortcuts = !allowWrites && !disabled.includes("shortcut-can-be-disabled");
  return [...(disabled.includes("reserved-keys-free") ? [] : [reserved]), ...(triesShortcuts ? [printable] : [])];
}
