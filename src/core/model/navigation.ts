/** The order of the links in a page's navigation. */

import { withoutNumbers } from "../trace/hash.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State } from "../trace/state.ts";
import { descendants } from "../trace/tree.ts";
import { exposedNodes } from "./page.ts";

/** The first two of the shared links that have changed places, if the two lists are the same navigation. */
export function swappedLinks(first: readonly string[], second: readonly string[]): [string, string] | undefined {
  const shared = [...new Set(first)].filter((name) => second.includes(name));
  const again = [...new Set(second)].filter((name) => first.includes(name));
  const isSameNavigation = shared.length >= 3 && shared.length > Math.max(first.length, second.length) / 2;
  const at = shared.findIndex((name, i) => name !== again[i]);
  return isSameNavigation && at >= 0 ? [shared[at] as string, again[at] as string] : undefined;
}

export const navigationsOf = (state: State): { landmark: NodeFacts; links: string[] }[] =>
  exposedNodes(state, ({ role }) => role === "navigation").map((landmark) => ({
    landmark,
    links: descendants(state, landmark.id).flatMap(({ role, name }) =>
      role === "link" ? withoutNumbers(name) || [] : [],
    ),
  }));
