/** Keys that concern the page and no control in particular. */

import { RESERVED_KEYS } from "../properties/control/reserved-keys-free.ts";
import { tabStops } from "../properties/words/focus.ts";
import type { Settings } from "../run/settings.ts";
import { compositeOf } from "../trace/composite.ts";
import { locatorOf } from "../trace/locate.ts";
import { isField } from "../trace/roles.ts";
import type { State } from "../trace/state.ts";
import type { Hand } from "./hand.ts";
import { Priority, type Task } from "./task.ts";

const PRINTABLE_KEYS = [..."abcdefghijklmnopqrstuvwxyz/?.+"];

export function tasksOfPage(state: State, { allowWrites, disabled }: Settings): Task[] {
  const stop = tabStops(state).find((node) => !isField(node) && !node.states.haspopup && !compositeOf(state, node.id));
  const at = stop && locatorOf(state, stop);
  const pressing =
    (keys: string[]) =>
    async (hand: Hand): Promise<void> => {
      // With no such stop, the keys are pressed with focus on the page itself, as a load leaves it.
      if (at ? !(await hand.goTo(at)) : hand.state.focus) return;
      for (const key of keys) {
        // One shortcut is enough to ask the question, and the next might be typed into what it opened.
        hand.session.startsTask = true;
        const moment = await hand.press(key);
        if (!moment || moment.faults.length > 0) return;
      }
    };
  const reserved: Task = {
    key: "reserved keys",
    priority: Priority.thorough,
    activity: "Trying the browser's own keys",
    at,
    run: pressing(RESERVED_KEYS),
  };
  const printable: Task = {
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
