/** Elements whose styling or listeners suggest more than their markup says. A suggestion alone is never a finding. */

import type { NodeFacts } from "../../core/trace/node.ts";
import { ask, type Gesture, LISTENS } from "../hook/channel.ts";
import { matches } from "./builtin.ts";
import { dragKindOf } from "./drag-handles.ts";
import { flatClosest, referenced } from "./flat-tree.ts";
import { matchesAria } from "./internals.ts";
import { type Entry, findWithin } from "./mirror.ts";
import { PointerGuesses } from "./pointer-guesses.ts";

/** Reading styles is the costly part of a keyframe, so only this many new elements are looked at. */
export const SURVEYED_ELEMENTS = 6_000;

const HEADING_LENGTH = 70;
/** A heading is this much larger than the text after it, or `BOLD_RATIO` larger and bold. */
const LARGE_RATIO = 1.4;
const BOLD_RATIO = 1.15;
const NO_HEADING_INSIDE =
  "h1,h2,h3,h4,h5,h6,a,button,label,legend,caption,summary,table,nav,header,footer,li,dt,figure,svg,[role]:not([role=main],[role=region],[role$=dialog],[role=tabpanel])";

const usesPointerCursor = (entry: Entry | undefined): boolean =>
  entry !== undefined && getComputedStyle(entry.element).cursor === "pointer";

function looksLikeHeading(entry: Entry): boolean {
  const { element, text } = entry;
  if (text === "" || text.length > HEADING_LENGTH || !/\p{L}{3}/u.test(text) || /[.:,]$/.test(text)) return false;
  const block = entry.parent?.children.length === 1 && entry.parent.text === "" ? entry.parent : entry;
  const siblings = block.parent?.children ?? [];
  const next = siblings.length < 200 ? siblings[siblings.indexOf(block) + 1] : undefined;
  const body = next && findWithin(next, (each) => each.text !== "", 5);
  if (!body || body.text.length <= text.length || block.parent?.text) return false;
  const style = getComputedStyle(element);
  const ratio = Number.parseFloat(style.fontSize) / Number.parseFloat(getComputedStyle(body.element).fontSize);
  if (ratio < (Number(style.fontWeight) >= 600 ? BOLD_RATIO : LARGE_RATIO)) return false;
  return !flatClosest(element, (each) => matchesAria(each, NO_HEADING_INSIDE));
}

function* styleRules(rules: CSSRuleList): Generator<CSSStyleRule> {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) yield rule;
    else if (rule instanceof CSSGroupingRule) yield* styleRules(rule.cssRules);
  }
}

/** Its address does not tell whether a sheet may be read: a local file may not, nor one that redirects to another site. */
function readableRules(sheet: CSSStyleSheet): CSSStyleRule[] {
  try {
    return [...styleRules(sheet.cssRules)];
  } catch {
    return [];
  }
}

/** The pairs of selectors in `trigger:hover target { display: block }`, where nothing but hover shows that target. */
function hoverOnlyRules(): { trigger: string; target: string }[] {
  const showing = [...document.styleSheets]
    .flatMap(readableRules)
    // Reading a rule's declarations costs far more than reading its selector.
    .filter(({ selectorText }) => /:hover\s|:focus|:checked|\[aria-/.test(selectorText))
    .filter(({ style }) => (style.display !== "" && style.display !== "none") || style.visibility === "visible")
    .flatMap(({ selectorText }) => selectorText.split(/,(?![^(]*\))/).map((selector) => selector.trim()));
  const lastPart = (selector: string): string => selector.split(/[\s>+~]+/).at(-1) ?? "";
  const byState = showing.filter(
    (selector) => !selector.includes(":hover") && /:focus|:checked|\[aria-/.test(selector),
  );
  const shownOtherwise = new Set(byState.map(lastPart));
  return showing.flatMap((selector) => {
    const [, trigger, rest] = /^([^():]+):hover(\s[^():]+)$/.exec(selector) ?? [];
    return trigger && rest && !shownOtherwise.has(lastPart(rest)) ? [{ trigger, target: trigger + rest }] : [];
  });
}

export class ClickCandidates {
  readonly clickable = new WeakSet<Element>();
  readonly hoverable = new WeakSet<Element>();
  readonly draggable = new WeakMap<Element, NodeFacts["suggestsDrag"]>();
  readonly headings = new WeakSet<Element>();
  /** `has` leaves these out, since it decides what goes into a signature. */
  readonly guesses = new PointerGuesses();
  #hoverRules: { trigger: string; target: string }[] | undefined;

  has(element: Element): boolean {
    return this.clickable.has(element) || this.hoverable.has(element) || this.headings.has(element);
  }

  /** Returns the elements that may have been there before, and are candidates now. */
  survey(built: readonly Entry[]): Element[] {
    if (built.length === 0) return [];
    const listening: Element[] = [];
    const hear = (event: Event): void => {
      const [target] = event.composedPath();
      const gesture = (event as CustomEvent<Gesture>).detail === "hover" ? "hover" : "click";
      if (target) this.guesses.noteListener(target, gesture);
      if (target instanceof Element && gesture === "click") listening.push(target);
    };
    window.addEventListener(LISTENS, hear, true);
    ask("listeners");
    window.removeEventListener(LISTENS, hear, true);
    for (const element of listening) this.clickable.add(element);

    for (const entry of built.slice(0, SURVEYED_ELEMENTS)) {
      const { element } = entry;
      const startsPointer = usesPointerCursor(entry) && !usesPointerCursor(entry.parent);
      if (startsPointer || element.hasAttribute("onclick")) this.clickable.add(element);
      const dragKind = dragKindOf(entry);
      if (dragKind) this.draggable.set(element, dragKind);
      if (looksLikeHeading(entry)) this.headings.add(element);
    }
    return [...listening, ...this.#surveyHover(), ...this.guesses.survey(built.slice(0, SURVEYED_ELEMENTS))];
  }

  #surveyHover(): Element[] {
    this.#hoverRules ??= hoverOnlyRules();
    const triggers = this.#hoverRules.flatMap(({ trigger, target }) =>
      [...document.querySelectorAll(target)]
        .slice(0, 20)
        .filter((hidden) => !hidden.checkVisibility({ visibilityProperty: true }))
        .filter((hidden) => matches(hidden, "a[href],button") || hidden.querySelector("a[href],button"))
        .flatMap((hidden) => hidden.parentElement?.closest(trigger) ?? [])
        .filter((each) => referenced(each, "aria-controls").length === 0 && !this.hoverable.has(each)),
    );
    for (const trigger of triggers) this.hoverable.add(trigger);
    return triggers;
  }
}
