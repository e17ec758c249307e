/** Reads the same facts out of a screen reader's words and out of ours. */

export const KINDS = ["name", "role", "state", "description", "announcement"] as const;

/** A text of the page's own. */
export interface Phrase {
  kind: (typeof KINDS)[number];
  text: string;
}

/** Each fact with its wordings. A match is taken out of the speech, so the longer wordings come first. */
const WORDINGS: [fact: string, wordings: string][] = [
  ["state: has a popup", "(opens|has popup) \\w+|submenu|(?<=button )menu"],
  ["state: partly", "(partly|partially|half) (checked|pressed)"],
  ["state: not checked", "not checked"],
  ["state: not pressed", "not pressed"],
  ["state: not selected", "not selected"],
  // NVDA also says "selected" before the text of a field.
  ["state: selected", "selected(?= *$)"],
  ["state: invalid", "invalid entry"],
  ["state: autocomplete", "has auto ?complete"],
  ["state: multi-line", "multi line"],
  ["state: position", "\\d+ of \\d+"],
  ["state: password", "protected|password(?= (edit|field))"],
  ...["checked", "pressed", "expanded", "collapsed", "unavailable", "required", "sorted"].map(
    (state): [string, string] => [`state: ${state}`, state],
  ),
  ["role: date field", "(date|date ?time) edit|(date|time|month|week) field"],
  ["role: combobox", "edit combo|combo ?box"],
  ["role: spin button", "(edit )?spin ?(button|box)"],
  ["role: radio button", "radio button"],
  ["role: checkbox", "check ?box"],
  ["role: text field", "edit|field"],
  ["role: group", "group(ing)?"],
  ["role: table", "table|grid"],
  ["role: column header", "column header"],
  ["role: content info", "content ?info"],
  ...["button", "link", "slider", "heading", "banner", "complementary", "main", "navigation"].map(
    (role): [string, string] => [`role: ${role}`, role],
  ),
];

const wordsOf = (text: string): string => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");

/** The recordings spell some texts out, as in "M M dash D D". */
const patternOf = (words: string): string => [...words.replaceAll(" ", "")].join("(?: dash | colon | )?");

/** Such as "name: save" and "state: checked". */
export function factsIn(speech: string, phrases: readonly Phrase[]): Set<string> {
  const ofPage = phrases
    .map(({ kind, text }) => ({ kind, words: wordsOf(text) }))
    .filter(({ words }, i, all) => words && all.findIndex((other) => other.words === words) === i)
    .sort((a, b) => b.words.length - a.words.length)
    .map(({ kind, words }) => [`${kind}: ${words}`, patternOf(words)] as const);
  const facts = new Set<string>();
  let rest = wordsOf(speech);
  for (const [fact, wordings] of [...ofPage, ...WORDINGS]) {
    const without = rest.replace(new RegExp(`\\b(?:${wordings})\\b`, "g"), "|");
    if (without !== rest) facts.add(fact);
    rest = without;
  }
  return facts;
}
