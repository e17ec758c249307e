/** From an isolated world, axe-core cannot find a custom element's `ElementInternals`. It gets a copy of them. */

import { REFLECTED } from "../observer/flat-tree.ts";
import { labelsOf } from "../observer/labels.ts";
import type { Observer } from "../observer/observer.ts";

/** The global map in which axe-core looks first. */
const REGISTRY = "_elementInternals";

export function lendInternals({ internals }: Observer): void {
  const get = (element: Element): object | undefined => {
    const stated = internals.of(element)?.stated;
    if (!stated) return undefined;
    const relations = Object.values(REFLECTED).flatMap((relation) => {
      const related = internals.related(element, relation);
      return related.length === 0 ? [] : [[relation, relation.endsWith("Elements") ? related : related[0]]];
    });
    return { ...stated, ...Object.fromEntries(relations), labels: labelsOf(element) };
  };
  Reflect.set(globalThis, REGISTRY, { get });
}
