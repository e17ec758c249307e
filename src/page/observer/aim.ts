/** Where the pointer is put to hover over an element, drag it or click it. */

import type { Risk } from "../../core/guard/risk.ts";
import type { Aim, Point } from "../../core/protocol/observer.ts";
import { CONTROL_ROLES } from "../../core/trace/roles.ts";
import { matches } from "./builtin.ts";
import { type Hit, hitsOn, isPainted } from "./geometry.ts";
import type { Entry } from "./mirror.ts";
import type { Model } from "./model.ts";
import { nameOf, writtenText } from "./name.ts";
import { riskOf } from "./risk.ts";
import { isFocusable, roleOf } from "./role.ts";

const CONTROLS = "a[href],button,input,select,summary,[role=button],[role=link],[role=switch],[role=checkbox]";

const isControl = (element: Element): boolean => matches(element, CONTROLS);

/** An icon or a single word may have its listener on an ancestor. Longer text that has none only tells of something. */
function riskOfPart(part: Element, takesClicks: boolean): Risk | undefined {
  const text = writtenText(part);
  if (!takesClicks && text.includes(" ")) return undefined;
  return riskOf(part, nameOf(part) || text, part instanceof HTMLAnchorElement ? part.href : "");
}

/**
 * The guards judge a click by its target, so it must not land on a part that is out of scope or has a risk of its own.
 * Nor may it land on a control in a plain box, whose effect would pass for the box's.
 */
function pointOn(entry: Entry, aim: Aim, model: Model): Point | undefined {
  const { element } = entry;
  const { clickCandidates, isOutOfScope } = model.around;
  const takesClicks = (part: Element): boolean => isControl(part) || clickCandidates.clickable.has(part);
  const isPlainBox = !isFocusable(element) && !CONTROL_ROLES.has(roleOf(element));
  const knownRisks = [undefined, model.factsAt(entry)?.risk];
  const isBarred = (part: Element): boolean =>
    isOutOfScope(part) || (isPlainBox && isControl(part)) || !knownRisks.includes(riskOfPart(part, takesClicks(part)));
  const hits = hitsOn(element).filter(({ parts }) => aim === "hover" || !parts.some(isBarred));
  const firstOff = (test: (part: Element) => boolean): Hit | undefined => hits.find(({ parts }) => !parts.some(test));
  return ((aim !== "hover" && firstOff(takesClicks)) || (firstOff(isControl) ?? hits[0]))?.point;
}

/** Scrolls the element into view if the pointer cannot hit it where it is. */
export function aimAt(entry: Entry, aim: Aim, model: Model): Point | undefined {
  const { element, presence } = entry;
  const hasLabels = "labels" in element;
  const isTransparent = aim === "approach" && !element.checkVisibility({ opacityProperty: true });
  // Scrolling to it would shift the content of the box that is folded over it.
  if (aim === "approach" && presence === "unpainted" && !isTransparent && !hasLabels) return undefined;
  if (hitsOn(element).length === 0) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return isTransparent || isPainted(element) || hasLabels ? pointOn(entry, aim, model) : undefined;
}
