/** Skip links. */

import { compositeOf } from "../../trace/composite.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { State } from "../../trace/state.ts";
import { compareOrder, contains, nodeAt } from "../../trace/tree.ts";
import { tabStops } from "./focus.ts";
import { mainOf } from "./page.ts";

/** A skip link is among a page's first stops. */
const LEADING_STOPS = 5;

export const leadingStops = (state: State): NodeFacts[] => tabStops(state).slice(0, LEADING_STOPS);

/** Where the link says that it skips to. One whose fragment names nothing was meant for the main content. */
export function bypassTargetOf(state: State, link: NodeFacts): NodeFacts | undefined {
  const { states, href = "" } = link;
  const rank = leadingStops(state).findIndex(({ id }) => id === link.id);
  if (link.role !== "link" || rank < 0 || states.expanded || states.haspopup || compositeOf(state, link.id))
    return undefined;
  const isDangling =
    link.target === undefined &&
    rank === 0 &&
    /#(?!top$)[\w-]+$/.test(href) &&
    href.split("#")[0] === state.page.url.split("#")[0];
  const target = isDangling ? mainOf(state) : nodeAt(state, link.target);
  return target && !contains(state, target.id, link.id) && compareOrder(state, link.id, target.id) < 0
    ? target
    : undefined;
}
