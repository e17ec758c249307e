/** Turns what the mirror found into events: regions shown and hidden, and text gained and lost. */
import type { Background } from "../trace/observation.ts";
import { isPainted } from "./geometry.ts";
import type { Journal } from "./journal.ts";
import { above, type Diff, type Entry, findWithin, within } from "./mirror.ts";
import type { Model } from "./model.ts";
import { tidy, writtenText } from "./name.ts";
import { floatingBoxOf } from "./popups.ts";
import type { Privacy } from "./privacy.ts";
import { isFocusable } from "./role.ts";

/** A region's text and controls are counted over this many of its elements. */
const SUMMED_ELEMENTS = 500;

/** Less text than this cannot be a view. */
const TURNOVER_CHARACTERS = 25;

const MAIN = "main,[role=main]";
const AROUND_MAIN =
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
  const lost = new Map<string, Text[]>();
  for (const { entry, from } of texts) {
    if (from && !lost.get(from)?.push({ entry, text: from })) lost.set(from, [{ entry, text: from }]);
  }
  const gained = texts.flatMap(({ entry, to }) => (to && !lost.get(to)?.pop() ? [{ entry, text: to }] : []));
  return { gained: gained.filter(({ entry }) => !entry.dropped), lost: [...lost.values()].flat() };
}

function turnover(
  root: Entry,
  model: Model,
  gained: Text[],
  lost: Text[],
): { lost: number; gained: number; kept: number } {
  const [main] = model.mains;
  const isContent = (entry: Entry): boolean => {
    const landmark = above(entry, ({ element }) => element.matches(`${MAIN},${AROUND_MAIN}`));
    return landmark ? landmark.element.matches(MAIN) : main === undefined;
  };
  const length = (texts: Text[]): number =>
    texts.reduce((sum, { entry, text }) => sum + (isContent(entry) ? text.length : 0), 0);
  const total = (entry: Entry): number =>
    entry.element.matches(AROUND_MAIN)
      ? 0
      : entry.children.reduce((sum, child) => sum + total(child), entry.text.length);
  const came = length(gained);
  return { lost: length(lost), gained: came, kept: Math.max(total(main ?? root) - came, 0) };
}

export interface Recorder {
  journal: Journal;
  model: Model;
  privacy: Privacy;
}

export function recordRegions(diff: Diff, root: Entry, background: Background | undefined, recorder: Recorder): void {
  const { journal, model, privacy } = recorder;
  const formerText = new Map(diff.texts.map(({ entry, from }) => [entry, from]));
  for (const entry of rootsOf(diff.vanished)) {
    if (!journal.hasRoom("hidden", background)) break;
    const { text, controls } = summary(entry, (each) => formerText.get(each) ?? "");
    const holder = above(entry.parent, ({ dropped }) => !dropped);
    const [node, parent] = [model.knownId(entry.element), holder && model.idOf(holder.element)];
    journal.add({ type: "hidden", node, parent, text: privacy.clean(text), controls, background });
  }
  for (const entry of rootsOf(diff.appeared)) {
    if (entry.dropped || !journal.hasRoom("shown", background)) continue;
    const { text, controls } = summary(entry, (each) => each.text);
    const [floating, spinning] = [floatingBoxOf(entry, diff.appeared) !== undefined, isSpinning(entry)];
    const progressBar = findWithin(entry, ({ element }) => element.matches("progress,[role=progressbar]"), 50)
      ? true
      : undefined;
    const node = model.quote(entry);
    journal.add({
      type: "shown",
      node,
      text: privacy.clean(text),
      controls,
      floating,
      spinning,
      progressBar,
      background,
    });
  }

  const { gained, lost } = netTexts(diff);
  for (const { text } of lost) journal.add({ type: "text-lost", text: privacy.clean(text), background });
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
  const moved = [...gained, ...lost].reduce((sum, { text }) => sum + text.length, 0);
  if (moved >= TURNOVER_CHARACTERS && !background)
    journal.add({ type: "turnover", ...turnover(root, model, gained, lost) });
}
