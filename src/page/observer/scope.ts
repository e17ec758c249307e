/** The parts of the page that the settings name by selectors. */

import type { FrameScope, ObserverConfig } from "../../core/protocol/observer.ts";
import { matches } from "./builtin.ts";
import { DEV_OVERLAYS } from "./dev-overlays.ts";
import { framePath } from "./facts.ts";
import { flatClosest, flatElements } from "./flat-tree.ts";
import type { Privacy } from "./privacy.ts";

const isUnder = (element: Element, selectors: string[]): boolean =>
  selectors.length > 0 && flatClosest(element, (each) => matches(each, selectors.join(","))) !== null;

const isIncluded = (element: Element, { include }: ObserverConfig): boolean =>
  include.length === 0 || isUnder(element, include);

/** A driven run hides the overlays of development servers. Watch leaves them on show, and out of scope. */
const isExcluded = (element: Element, { exclude, byPerson }: ObserverConfig): boolean =>
  isUnder(element, byPerson ? [...exclude, DEV_OVERLAYS] : exclude);

export const isOutOfScope = (element: Element, config: ObserverConfig): boolean =>
  isExcluded(element, config) || !isIncluded(element, config);

export function scopeOfFrame(path: string, config: ObserverConfig, privacy: Privacy): FrameScope | undefined {
  const holder = flatElements().find(
    (element) => element instanceof HTMLIFrameElement && framePath(element.contentWindow, element) === path,
  );
  return (
    holder && {
      isIncluded: isIncluded(holder, config),
      isExcluded: isExcluded(holder, config),
      isRedacted: privacy.isRedacted(holder),
    }
  );
}
