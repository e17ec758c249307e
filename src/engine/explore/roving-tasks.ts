/** Other keys that may lead to a control which is out of the Tab order, and in no widget with a role. */

import { focusMoved, tabStops } from "../../core/model/focus.ts";
import { isBox } from "../../core/model/keyed-box.ts";
import type { Locator } from "../../core/trace/action.ts";
import { describe } from "../../core/trace/describe.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { compareOrder, contains } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { type Draft, Priority } from "./trial.ts";

/** Enough to cross a toolbar, or a week of a calendar. */
const ROVING_ARROWS = 8;

/** Like controls of which only one is in the Tab order may be a roving group with no role. */
export function trialsOfRovingGroup(state: State, alike: NodeFacts[]): Draft[] {
  const stop = alike.find(({ tabbable }) => tabbable);
  if (!stop) return [];
  return [
    {
      key: `roving ${stop.place}`,
      priority: Priority.now,
      activity: `Trying arrows on ${describe(stop)}`,
      script: { kind: "roving", stops: Math.min(alike.length, ROVING_ARROWS) },
      at: locatorOf(state, stop),
    },
  ];
}

export async function tryRovingArrows(actor: Actor, at: Locator, stops: number): Promise<void> {
  for (const key of ["ArrowRight", "ArrowDown"]) {
    if (!(await actor.goTo(at))) return;
    for (let i = 0; i < stops; i++) {
      const step = (await actor.press(key))?.step;
      if (!step || !focusMoved(step)) break;
    }
  }
}

/** The Tab stop before the control may be one of a run of boxes, such as a notebook's cells, that keys walk and enter. */
export function trialsOfBoxes(state: State, control: NodeFacts): Draft[] {
  const box = tabStops(state).findLast((stop) => isBox(stop) && compareOrder(state, stop.id, control.id) < 0);
  if (!box) return [];
  return [
    {
      key: `boxes ${box.place}`,
      priority: Priority.now,
      activity: `Trying Enter and arrows on ${describe(box)}`,
      script: { kind: "boxes" },
      at: locatorOf(state, box),
    },
  ];
}

export async function tryBoxes(actor: Actor, at: Locator): Promise<void> {
  if (!(await actor.goTo(at))) return;
  for (let i = 0, box = focused(actor.state); i < ROVING_ARROWS && isBox(box); i++, box = focused(actor.state)) {
    const { id } = box;
    const isOnBox = (): boolean => actor.state.focus?.node === id && !actor.session.needsReload;
    await actor.press("Enter");
    await actor.pressWhile(() => !isOnBox() && contains(actor.state, id, actor.state.focus?.node), "Escape");
    if (!isOnBox()) return;
    await actor.press("ArrowDown");
    if (isOnBox()) return;
  }
}
