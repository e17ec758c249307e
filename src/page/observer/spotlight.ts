import type { Entry } from "./mirror.ts";

/** A spotlight: a box whose shadow spreads over all the rest of the viewport. */
export function castsBackdrop({ element }: Entry): boolean {
  const spreads = getComputedStyle(element).boxShadow.matchAll(/(?:-?[\d.]+px ){3}([\d.]+)px/g);
  return [...spreads].some(([, spread]) => Number(spread) >= Math.max(innerWidth, innerHeight) / 2);
}
