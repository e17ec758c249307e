/** Where the pointer is put to hover over an element, drag it or click it. */

import type { Risk } from "../../core/guard/risk.ts";
import type { Aim, Point } from "../../core/protocol/observer.ts";
import { CONTROL_ROLES } from "../../core/trace/roles.ts";
import { matches } from "./builtin.ts";
import { type Hit, hitsOn, isPainted } from "./geometry.ts";
import type { Entry } from "./mirror.ts";
import type { Model } from "./model.ts";
import { byPlainText, nameOf, writtenText } from "./name.ts";
import { riskOf } from "./risk.ts";
import { isFocusable, roleOf } from "./role.ts";

const CONTROLS = "a[href],button,input,select,summary,[role=button],[role=link],[role=switch],[role=checkbox]";

/** Text of more words is no label. It only tells of something. */
const LABEL_WORDS = 3;

const isInnerControl = (element: Element): boolean => matches(element, CONTROLS);

/** A part that takes no clicks itself may still be an icon or a label for which an ancestor listens. */
function riskOfPart(part: Element, target: Element, takesClicks: boolean): Risk | undefined {
  const text = writtenText(part);
  const isContent = text.split(" ").length > LABEL_WORDS || (text !== "" && text === writtenText(target));
  if (isContent && !takesClicks) return undefined;
  return riskOf(part, nameOf(part) || text, part instanceof HTMLAnchorElement ? part.href : "");
}

const firstOff = (hits: Hit[], test: (part: Element) => boolean): Hit | undefined =>
  hits.find(({ parts }) => !parts.some(test));

const offControls = (hits: Hit[]): Hit | undefined => firstOff(hits, isInnerControl) ?? hits[0];

/**
 * The guards judge a click by its target, so it must not land on a part that is out of scope or has a risk of its own.
 * Nor may it land on a control in a plain box, whose effect would pass for the box's. Where the box shows no sign of
 * taking clicks, the same goes for any part that does.
 */
function hitForClick(hits: Hit[], entry: Entry, model: Model): Hit | undefined {
  const { element } = entry;
  const { clickCandidates, isOutOfScope } = model.around;
  const takesClicks = (part: Element): boolean => isInnerControl(part) || clickCandidates.clickable.has(part);
  const isPlainBox = !isFocusable(element) && !CONTROL_ROLES.has(roleOf(element));
  const passesForBox = clickCandidates.clickable.has(element) ? isInnerControl : takesClicks;
  const isBarred = (part: Element): boolean => {
    const risk = byPlainText(() => riskOfPart(part, element, takesClicks(part)));
    const hasOwnRisk = risk !== undefined && risk !== model.factsAt(entry)?.risk;
    return hasOwnRisk || isOutOfScope(part) || (isPlainBox && passesForBox(part));
  };
  const allowed = hits.filter(({ parts }) => !parts.some(isBarred));
  return firstOff(allowed, takesClicks) ?? offControls(allowed);
}

/** Scrolls the element into view if the pointer cannot hit it where it is. */
function hitsInView(element: Element): Hit[] {
  const hits = [...hitsOn(element)];
  if (hits.length > 0) return hits;
  element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return [...hitsOn(element)];
}

export function aimAt(entry: Entry, aim: Aim, model: Model): Point | undefined {
  const { element, presence } = entry;
  const hasLabels = "labels" in element;
  const isTransparent = aim === "approach" && !element.checkVisibility({ opacityProperty: true });
  // Scrolling to it would shift the content of the box that is folded over it.
  if (aim === "approach" && presence === "unpainted" && !isTransparent && !hasLabels) return undefined;
  const hits = hitsInView(element);
  if (!(isTransparent || isPainted(element) || hasLabels)) return undefined;
  return (aim === "hover" ? offControls(hits) : hitForClick(hits, entry, model))?.point;
}
