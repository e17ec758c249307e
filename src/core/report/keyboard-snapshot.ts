/** The text of a keyboard snapshot. Patterns stand in for what changes on a page that nobody has changed. */

import type { KeyboardSnapshot } from "../findings/result.ts";
import { oneLine } from "./wording.ts";

const NAME = "Keyboard snapshot by Tabwitness.";
const HEADER = `${NAME} Speech is simulated. #, <date>, <time> and <id> stand for any value.`;

export const isKeyboardSnapshot = (text: string): boolean => text.includes(NAME);

const MONTH = `(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?)\\b\\.?`;
const WEEKDAY = "(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\\b\\.?,? )";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?\\b";
const UNIT = "(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year|mo|[smhdwy])s?";
const SPAN = `(?:(?:less than |about |over |almost )?(?:\\d+ ?|an? |a few )${UNIT},? ?)+`;

const anyOf = (...forms: string[]): RegExp => new RegExp(`\\b(?:${forms.join("|")})`, "gi");

const PATTERNS: [RegExp, string][] = [
  [anyOf("[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b", "(?=[a-f]*\\d)[\\da-f]{7,}\\b"), "<id>"],
  [anyOf("(?=[a-z]*\\d)(?=\\d*[a-z])[a-z\\d]{16,}\\b"), "<id>"],
  [
    anyOf(
      `${WEEKDAY}?(?:${DAY} ${MONTH}(?:,? \\d{4})?|${MONTH} (?:${DAY}(?:,? \\d{4})?|\\d{4}))`,
      `${WEEKDAY}?(?:\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]+Z?)?|\\d{1,2}[/.]\\d{1,2}[/.]\\d{4})`,
    ),
    "<date>",
  ],
  [
    anyOf(
      "\\d{1,2}(?::\\d\\d){1,2}(?:\\s?[ap]\\.?m\\b\\.?)?",
      "\\d{1,2}\\s?[ap]\\.?m\\b\\.?",
      `(?:${SPAN}|(?:seconds|moments) )ago\\b`,
      "(?:just now|yesterday|last (?:week|month|year))\\b",
    ),
    "<time>",
  ],
  // As a whole name, which a minute later is "1 minute ago".
  [/(?<=^ *|, |moves to |becomes )now(?=,|$)/g, "<time>"],
  [/\p{Nd}+(?:[.,]\p{Nd}+)*/gu, "#"],
];

export const withPatterns = (text: string): string =>
  oneLine(PATTERNS.reduce((masked, [pattern, mark]) => masked.replace(pattern, mark), text)).trimEnd();

/** A row of a list has at most so many Tab stops. */
const LONGEST_ROW = 12;

/** Lines that repeat, alone or as the rows of a list, are written once, so that their number does not count. */
function withoutRepeats(lines: string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const repeatsAt = (start: number, size: number): boolean =>
      start + size <= lines.length && lines.slice(start, start + size).every((line, i) => line === lines[at + i]);
    const size = Array.from({ length: LONGEST_ROW }, (_, i) => i + 1).find((each) => repeatsAt(at + each, each));
    const row = lines.slice(at, at + (size ?? 1));
    kept.push(...(size ? row.map((line) => `${line} (several)`) : row));
    let end = at + row.length;
    while (repeatsAt(end, row.length)) end += row.length;
    at = end;
  }
  return kept;
}

/** The snapshot must have been redacted: a secret that has lost its digits would no longer be recognised. */
export function renderKeyboardSnapshot({ title, speech, lines, isClosed, controls }: KeyboardSnapshot): string {
  const stops = withoutRepeats(lines.map((stop) => withPatterns(`  ${stop}`)));
  const blocks = controls.map((control) => {
    const presses = control.presses.map(
      ({ key, depth, lines: effects }) => `    ${depth > 0 ? "  then " : ""}${key}: ${effects.join("; ")}`,
    );
    return withoutRepeats([`  ${control.speech}`, ...presses].map(withPatterns)).join("\n");
  });
  return [
    HEADER,
    "",
    withPatterns(`Title: ${title}`),
    withPatterns(`Focus begins on: ${speech}`),
    "",
    "Tab order",
    ...stops,
    isClosed ? "  (Tab has come round, and never reaches the end of the page)" : "  (end of the page)",
    "",
    "Keys",
    ...new Set(blocks),
    "",
  ].join("\n");
}
