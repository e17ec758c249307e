/** Skip links. */

import { compositeOf } from "../trace/composite.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { compareOrder, contains, nodeAt } from "../trace/tree.ts";
import { tabStops } from "./focus.ts";
import { mainOf } from "./page.ts";

/** A skip link is among a page's first stops. */
const LEADING_STOPS = 5;

export const leadingStops = (state: State): NodeFacts[] => tabStops(state).slice(0, LEADING_STOPS);

/** Its address is this page's, with a fragment that could be an id. "#top" is the browser's own, and "#/…" a route. */
const namesFragment = (state: State, { href = "" }: NodeFacts): boolean =>
  /#(?!top$)[\w-]+$/.test(href) && href.split("#")[0] === state.page.url.split("#")[0];

/** The links beside it name fragments that are not on show: they are tabs or routes, and so is it. */
const switchesViews = (state: State, link: NodeFacts): boolean =>
  leadingStops(state).some(
    (stop) =>
      stop.id !== link.id && stop.place === link.place && namesFragment(state, stop) && !nodeAt(state, stop.target),
  );

const isWidget = (state: State, { id, states }: NodeFacts): boolean =>
  Boolean(states.expanded ?? states.haspopup ?? states.selected ?? compositeOf(state, id));

/** Where the link says that it skips to. A first link whose fragment names nothing was meant for the main content. */
export function bypassTargetOf(state: State, link: NodeFacts): NodeFacts | undefined {
  const rank = leadingStops(state).findIndex(({ id }) => id === link.id);
  if (link.role !== "link" || rank < 0 || isWidget(state, link)) return undefined;
  const named = nodeAt(state, link.target);
  if (named?.role !== "main" && switchesViews(state, link)) return undefined;
  const isDangling = link.target === undefined && rank === 0 && !link.pictorial && namesFragment(state, link);
  const target = isDangling ? mainOf(state) : named;
  if (!target || contains(state, target.id, link.id)) return undefined;
  return compareOrder(state, link.id, target.id) < 0 ? target : undefined;
}
