/** What live regions say. Mutations are heard as they happen, because a message may be removed a moment later. */

import type { Background } from "../../core/trace/observation.ts";
import { MESSAGE_ROLES } from "../../core/trace/roles.ts";
import { matches } from "./builtin.ts";
import { deepActiveElement, flatClosest, flatContains } from "./flat-tree.ts";
import { ariaIsTrue, ariaOf } from "./internals.ts";
import type { Diff, Mirror } from "./mirror.ts";
import { elementOf } from "./mutations.ts";
import { spokenText, tidy, unlessPrivate } from "./name.ts";
import { livenessOf, roleOf, silences } from "./role.ts";

export interface Announcement {
  region: Element;
  text: string;
  unreliable?: true;
  background?: Background;
}

const tellsOnlyRemovals = (region: Element): boolean => /^\s*removals\s*$/i.test(ariaOf(region, "aria-relevant") ?? "");

/** The live region that speaks what is added to the element. */
function regionOf(element: Element | null): Element | undefined {
  const region = flatClosest(element, (each) => livenessOf(each) !== undefined);
  return region && livenessOf(region) !== "off" && !tellsOnlyRemovals(region) ? region : undefined;
}

/** A step that writes more texts is a re-render, and its first ones tell which regions it filled. */
const HEARD_TEXTS = 500;

/** The topmost modal holds focus, if anything has that, and is found by it in a shadow root too. */
function isBehindNativeModal(element: Element): boolean {
  const topmost = flatClosest(deepActiveElement(), (each) => matches(each, "dialog:modal"));
  const modals = topmost ? [topmost] : [...document.querySelectorAll("dialog:modal")];
  return modals.length > 0 && !modals.some((modal) => flatContains(modal, element));
}

const unhides = ({ attributeName, oldValue }: MutationRecord): boolean =>
  attributeName === "hidden" || (attributeName === "style" && /display:\s*none/.test(oldValue ?? ""));

function isExposed(element: Element): boolean {
  if (flatClosest(element, silences)) return false;
  if (isBehindNativeModal(element)) return false;
  return element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";
}

function textOf(node: Node, region: Element): string {
  const isAtomic = ariaIsTrue(region, "aria-atomic") || MESSAGE_ROLES.has(roleOf(region));
  if (!(node instanceof Element))
    return isAtomic || node.parentNode === region
      ? spokenText(region)
      : unlessPrivate(node.parentElement ?? region, tidy(node.textContent ?? ""));
  if (!isExposed(node)) return "";
  return spokenText(isAtomic ? region : node) || unlessPrivate(node, tidy(ariaOf(node, "aria-label") ?? ""));
}

export function announcementsIn(
  records: MutationRecord[],
  mirror: Mirror,
  backgroundOf: (element: Element) => Background | undefined,
): Announcement[] {
  const added = records.flatMap((record) => [...record.addedNodes]).filter((node) => node instanceof Element);
  const arrivals = [...added, ...records.filter(unhides).flatMap((record) => elementOf(record) ?? [])];
  const hasJustArrived = (region: Element): boolean =>
    !mirror.entryOf(region) && arrivals.some((element) => flatContains(element, region));
  const heard: Announcement[] = [];
  const say = (region: Element, node: Node): void => {
    const text = isExposed(region) ? textOf(node, region) : "";
    const unreliable = (hasJustArrived(region) && roleOf(region) !== "alert") || undefined;
    if (text) heard.push({ region, text, unreliable, background: backgroundOf(region) });
  };
  for (const record of records) {
    const region = record.type === "attributes" ? undefined : regionOf(elementOf(record));
    if (region) for (const node of record.type === "childList" ? record.addedNodes : [record.target]) say(region, node);
  }
  for (const element of added) if (livenessOf(element) && regionOf(element)) say(element, element);
  return heard;
}

/** Text that came into a live region by being shown, and regions that came with their text in them. */
export function announcementsShown(diff: Diff, background: Background | undefined): Announcement[] {
  const arrived = new Set(diff.built.map(({ element }) => element));
  const heard = new Map<Element, Announcement>();
  for (const { entry, to } of diff.texts.slice(0, HEARD_TEXTS)) {
    const region = to === "" ? undefined : regionOf(entry.element);
    const text = region && !heard.has(region) ? textOf(entry.element, region) : "";
    if (!region || !text) continue;
    const unreliable = (arrived.has(region) && roleOf(region) !== "alert") || undefined;
    heard.set(region, { region, text, unreliable, background });
  }
  return [...heard.values()];
}
