/** Where links go. */
import type { NodeFacts } from "../trace/node.ts";

/** Its address, unless that is the "#" or "javascript:" of a link that only a script gives a function. */
export const destinationOf = ({ href }: NodeFacts): string | undefined =>
  href === undefined || /#!?$|^javascript:/i.test(href) ? undefined : href;

export const goToOnePlace = (a: NodeFacts, b: NodeFacts): boolean =>
  a.href === b.href && destinationOf(a) !== undefined;
