/** Turns what the mirror found into events: regions shown and hidden, and text gained and lost. */

import type { Background } from "../../core/trace/observation.ts";
import { isCountdown } from "./countdowns.ts";
import { isPainted } from "./geometry.ts";
import { matchesAria } from "./internals.ts";
import type { Journal } from "./journal.ts";
import { above, type Diff, type Entry, findWithin, within } from "./mirror.ts";
import type { Model } from "./model.ts";
import { tidy, writtenText } from "./name.ts";
import { floatingBoxOf } from "./popups.ts";
import type { Privacy } from "./privacy.ts";
import { isFocusable, roleOf } from "./role.ts";

/** A region's text and controls are counted over this many of its elements. */
const SUMMED_ELEMENTS = 500;

/** Less text than this cannot be a view. */
const TURNOVER_CHARACTERS = 25;

/** Fewer things that change places are a swap of two labels or layers, and no sort. */
const FEWEST_SORTED = 3;

export const MAIN = "main,[role=main]";
export const AROUND_MAIN =
  "nav,aside,body>header,body>footer,dialog,[role=navigation],[role=banner],[role=contentinfo],[role=complementary],[role$=dialog],[role=menu],[role=listbox]";

export const rootsOf = (entries: Set<Entry>): Entry[] =>
  [...entries].filter(({ parent }) => !parent || !entries.has(parent));

function summary(root: Entry, textOf: (entry: Entry) => string): { text: string; controls: number } {
  let [text, controls, seen] = ["", 0, 0];
  for (const entry of within(root)) {
    text += ` ${textOf(entry)}`;
    controls += Number(isFocusable(entry.element));
    if (++seen >= SUMMED_ELEMENTS) break;
  }
  return { text: tidy(text), controls };
}

const isSpinning = ({ element }: Entry): true | undefined =>
  element.getAnimations({ subtree: true }).some(({ effect }) => effect?.getTiming().iterations === Infinity) ||
  undefined;

/** The sentence that an inline element is part of. */
function phraseOf(entry: Entry): string {
  const isInline = getComputedStyle(entry.element).display === "inline";
  const holder = isInline && entry.parent?.text ? entry.parent : entry;
  return holder.children.every(({ children }) => children.length === 0) ? writtenText(holder.element) : entry.text;
}

type Text = { entry: Entry; text: string };

function netTexts({ texts }: Diff): { gained: Text[]; lost: Text[] } {
  const former = texts.filter(({ from }) => from !== "").map(({ entry, from }) => ({ entry, text: from }));
  const lost = Map.groupBy(former, ({ text }) => text);
  const gained: Text[] = [];
  for (const { entry, to } of texts) {
    const hasOnlyMoved = lost.get(to)?.pop() !== undefined;
    if (to !== "" && !hasOnlyMoved && !entry.dropped) gained.push({ entry, text: to });
  }
  return { gained, lost: [...lost.values()].flat() };
}

const isListOfItems = ({ element, children }: Entry): boolean =>
  element !== document.body &&
  children.length >= FEWEST_SORTED &&
  children.every((child) => child.element.localName === children[0]?.element.localName);

/** A sort moves the items, or writes the same texts again in another order. */
function isReordered({ shuffled, texts }: Diff): boolean {
  const leaves = texts.filter(({ entry }) => entry.children.length === 0);
  const former = leaves.flatMap(({ from }) => from || []);
  const present = leaves.flatMap(({ to }) => to || []);
  const isRewritten =
    former.length >= FEWEST_SORTED &&
    former.join() !== present.join() &&
    former.toSorted().join() === present.toSorted().join();
  return isRewritten || shuffled.some(isListOfItems);
}

/** What a layer says lies over the view and is no part of it, whether the layer has a role or not. */
function turnover(
  root: Entry,
  { model, layers }: Parts,
  gained: Text[],
  lost: Text[],
): { lost: number; gained: number; kept: number } {
  const [main] = model.mains;
  const isContent = (entry: Entry): boolean => {
    if (above(entry, (each) => layers.includes(each))) return false;
    const landmark = above(entry, ({ element }) => matchesAria(element, `${MAIN},${AROUND_MAIN}`));
    return landmark ? matchesAria(landmark.element, MAIN) : main === undefined;
  };
  const length = (texts: Text[]): number =>
    texts.reduce((sum, { entry, text }) => sum + (isContent(entry) ? text.length : 0), 0);
  let total = 0;
  const queue = [main ?? root];
  for (const entry of queue) {
    if (layers.includes(entry) || matchesAria(entry.element, AROUND_MAIN)) continue;
    total += entry.text.length;
    for (const child of entry.children) queue.push(child);
  }
  const came = length(gained);
  return { lost: length(lost), gained: came, kept: Math.max(total - came, 0) };
}

interface Parts {
  journal: Journal;
  model: Model;
  privacy: Privacy;
  /** The boxes of the layers that were open before the change. */
  layers: Entry[];
}

function recordHidden(diff: Diff, background: Background | undefined, { journal, model, privacy }: Parts): void {
  const formerText = new Map(diff.texts.map(({ entry, from }) => [entry, from]));
  for (const entry of rootsOf(diff.vanished)) {
    if (!journal.hasRoom("hidden", background)) break;
    const { text, controls } = summary(entry, (each) => formerText.get(each) ?? "");
    const holder = above(entry.parent, ({ dropped }) => !dropped);
    const [node, parent] = [model.knownId(entry.element), holder && model.idOf(holder.element)];
    journal.add({ type: "hidden", node, parent, text: privacy.clean(text), controls, background });
  }
}

const isProgressBar = ({ element }: Entry): boolean => roleOf(element) === "progressbar";

function recordShown(diff: Diff, background: Background | undefined, { journal, model, privacy }: Parts): void {
  for (const entry of rootsOf(diff.appeared)) {
    if (entry.dropped || !journal.hasRoom("shown", background)) continue;
    const { text, controls } = summary(entry, (each) => each.text);
    journal.add({
      type: "shown",
      node: model.quote(entry),
      text: privacy.clean(text),
      controls,
      floating: floatingBoxOf(entry, diff.appeared) !== undefined,
      spinning: isSpinning(entry),
      counting: entry.element.getAnimations({ subtree: true }).some(isCountdown) || undefined,
      progressBar: findWithin(entry, isProgressBar, SUMMED_ELEMENTS) && true,
      background,
    });
  }
}

function recordGained(gained: Text[], background: Background | undefined, { journal, model, privacy }: Parts): void {
  for (const { entry, text } of gained) {
    if (!journal.hasRoom("text-gained", background)) break;
    const box = entry.element instanceof HTMLSlotElement ? (entry.parent ?? entry) : entry;
    journal.add({
      type: "text-gained",
      node: model.quote(entry),
      text: privacy.clean(text),
      phrase: privacy.clean(phraseOf(entry)),
      visible: isPainted(box.element),
      background,
    });
  }
}

export function recordRegions(diff: Diff, root: Entry, background: Background | undefined, parts: Parts): void {
  const { journal, privacy } = parts;
  const { gained, lost } = netTexts(diff);
  recordHidden(diff, background, parts);
  recordShown(diff, background, parts);
  for (const { text } of lost) journal.add({ type: "text-lost", text: privacy.clean(text), background });
  recordGained(gained, background, parts);
  if (isReordered(diff)) journal.add({ type: "reorder", background });
  const moved = [...gained, ...lost].reduce((sum, { text }) => sum + text.length, 0);
  if (moved >= TURNOVER_CHARACTERS && !background) {
    journal.add({ type: "turnover", ...turnover(root, parts, gained, lost) });
  }
}
