/** The way to a control that a practised keyboard user would take. */

import { bypassTargetOf, leadingStops } from "../../core/model/bypass.ts";
import { stopsBetween } from "../../core/model/focus.ts";
import { isPopup, topModal } from "../../core/trace/layers.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { compareOrder } from "../../core/trace/tree.ts";
import { isAt, reach } from "../explore/reach.ts";
import type { Session } from "../session/session.ts";

/** The skip link that saves the most keys on the way, if any saves one. */
function shortCut(state: State, control: NodeFacts): NodeFacts | undefined {
  const here = state.focus?.node;
  if (here === undefined) return undefined;
  const keysBetween = (a: number, b: number): number => (a === b ? 0 : stopsBetween(state, a, b) + 1);
  const [best] = leadingStops(state)
    .flatMap((link) => {
      const target = link.target === undefined ? undefined : bypassTargetOf(state, link);
      if (!target || compareOrder(state, target.id, control.id) > 0) return [];
      return [{ link, keys: keysBetween(here, link.id) + 1 + keysBetween(target.id, control.id) }];
    })
    .sort((a, b) => a.keys - b.keys);
  return best && best.keys < keysBetween(here, control.id) ? best.link : undefined;
}

/** Resolves to whether focus got there, by Tab, arrows and skip links. */
export async function travelTo(session: Session, control: NodeFacts): Promise<boolean> {
  const locator = locatorOf(session.state, control);
  // Going backwards from the top leads through the browser's own controls, which nobody counts on.
  if (!session.state.focus) await session.press("Tab");
  if (isAt(session.state, locator)) return true;
  const from = session.trail.length;
  const link = shortCut(session.state, locate(session.state, locator) ?? control);
  if (link && (await reach(session, locatorOf(session.state, link)))) await session.press("Enter");
  if (await reach(session, locator)) return true;
  // An editor or a popup may hold Tab until Escape. In a dialog with no such holder, Escape would undo the journey.
  const isHeld =
    session.state.layers.some(isPopup) ||
    (!topModal(session.state) && !session.trail.slice(from).some(({ step }) => step.pastEdge));
  if (!isHeld) return false;
  await session.press("Escape");
  return reach(session, locator);
}
