/** The keys for what only the zoomed layout has: its sticky bars, and its menu buttons with what they open. */

import { tabStops } from "../../core/model/focus.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import { isShown } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { walk } from "./walks.ts";

/** Enough to scroll the small viewport several times over. */
const STOPS = 25;
const STOPS_BACK = 10;
const STOPS_IN_MENU = 12;
const MOST_BUTTONS = 2;

/** Begins on a page that has had no key but those that uncover it. `reload` brings that state back. */
export async function tryNarrowLayout(actor: Actor, reload: () => Promise<unknown>): Promise<void> {
  const { session } = actor;
  const zoom = (): Promise<unknown> => session.act({ condition: "zoom" }, { repeats: true });
  const wide = actor.state;
  await zoom();
  const narrow = actor.state;
  const buttons = tabStops(narrow)
    .filter(({ id, role, states }) => !isShown(wide, id) && (role === "button" || states.expanded))
    .slice(0, MOST_BUTTONS);
  const stops = Math.min(tabStops(narrow).length, STOPS);
  for (const key of [
    ...Array(stops).fill("Tab"),
    ...Array(Math.min(Math.max(stops - 1, 0), STOPS_BACK)).fill("Shift+Tab"),
  ]) {
    const { after } = (await session.press(key)).step;
    // The experiments on other stops were made in the wide layout.
    if (!isShown(wide, after.focus?.node)) await actor.followUps.pursue(({ age }) => age === 0);
  }
  for (const [i, button] of buttons.entries()) {
    if (i > 0) await reload().then(zoom);
    session.beginTask();
    if (!(await actor.goTo(locatorOf(narrow, button)))) continue;
    const shown = (await actor.press("Enter"))?.step.shown ?? [];
    const controls = shown.reduce((sum, region) => sum + region.controls, 0);
    await walk(actor, Math.min(controls + 1, STOPS_IN_MENU));
    await actor.closeLayer();
  }
}
