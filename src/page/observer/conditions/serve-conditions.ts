/** Answers the worker's calls about conditions. */

import type { ConditionApi } from "../../../core/protocol/conditions.ts";
import type { Served } from "../../../core/protocol/observer.ts";
import type { NodeId, Rect } from "../../../core/trace/node.ts";
import { ask } from "../../hook/channel.ts";
import { isFloating, isPainted, rectOf, unclippedPart } from "../geometry.ts";
import { above, Diff, type Entry, findWithin, holds, within } from "../mirror.ts";
import type { Observer } from "../observer.ts";
import { type Earlier, lossesIn, noteLayout } from "./losses.ts";
import { inLongMotion, watchMotion } from "./motion.ts";

/** The values of WCAG 1.4.12. An important rule in a layer outranks the page's own, however specific they are. */
const TEXT_SPACING = `@layer {
  * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }
}`;

/** Returns the function that takes it off again. */
function applySpacing(root: Entry | undefined): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(TEXT_SPACING);
  const trees = [document, ...(root ? [...within(root)].flatMap(({ shadow }) => shadow ?? []) : [])];
  for (const tree of trees) tree.adoptedStyleSheets.push(sheet);
  return () => {
    for (const tree of trees) tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}

function contentRect(element: Element): Rect {
  const range = new Range();
  range.selectNodeContents(element);
  const { x, y, width, height } = range.getBoundingClientRect();
  return element.textContent?.trim() && width * height > 0 ? { x, y, width, height } : rectOf(element);
}

/** A script can also scroll a box that hides its overflow, which would show what a user cannot get to. */
function bringIntoView(entry: Entry): Rect {
  const kept: [Element, ScrollToOptions][] = [];
  for (let box = entry.parent; box; box = box.parent) {
    const { element } = box;
    const { overflowX, overflowY } = getComputedStyle(element);
    // The body's overflow may be the viewport's.
    const scrollers = element === document.body ? [element, document.documentElement] : [element];
    for (const scroller of scrollers) {
      const left = overflowX === "hidden" ? scroller.scrollLeft : undefined;
      const top = overflowY === "hidden" ? scroller.scrollTop : undefined;
      kept.push([scroller, { left, top, behavior: "instant" }]);
    }
  }
  entry.element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  for (const [element, position] of kept) element.scrollTo(position);
  return contentRect(entry.element);
}

export function serveConditions(current: () => Observer, signal: AbortSignal): Served<ConditionApi> {
  let earlier: Earlier | undefined;
  let removeSpacing: (() => void) | undefined;
  signal.addEventListener("abort", () => removeSpacing?.());
  const withEntry = <T>(node: NodeId | undefined, use: (entry: Entry) => T): T | undefined => {
    const entry = node === undefined ? undefined : current().model.entryAt(node);
    return entry?.element.isConnected ? use(entry) : undefined;
  };
  return {
    beginCondition(scope) {
      earlier = withEntry(scope, noteLayout);
      ask("begin");
      current().journal.begin();
    },
    spaceText(isOn) {
      removeSpacing?.();
      removeSpacing = isOn ? applySpacing(current().mirror.root) : undefined;
    },
    rereadPage() {
      const [{ mirror, model }, diff] = [current(), new Diff()];
      if (mirror.root) mirror.sweep(mirror.root, Infinity, diff);
      model.apply(diff);
    },
    layoutLosses: async (question) =>
      withEntry(question.scope, (scope) => earlier && lossesIn(scope, earlier, question, current().model)),
    floatingRect: (node, trigger) =>
      withEntry(node, (entry) => {
        const floats = (box: Entry): boolean =>
          above(box, (each) => isFloating(each.element) && !holds(each, current().model.entryAt(trigger))) !==
          undefined;
        const text = findWithin(entry, (box) => box.text !== "" && isPainted(box.element) && floats(box));
        return text && unclippedPart(text.element, contentRect(text.element));
      }),
    bringIntoView: (node) => withEntry(node, bringIntoView),
    hasLongMotion: (node) => withEntry(node, (scope) => inLongMotion(scope, current()).length > 0) ?? false,
    watchMotion: async (node) => (await withEntry(node, (scope) => watchMotion(scope, current()))) ?? [],
  };
}
