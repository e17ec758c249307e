/** Phrases such as "3 minutes ago", which change with the clock while the element stays the same. */

const UNITS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;
const STYLES = ["long", "short", "narrow"] as const;
/** Between them, these have every plural form of the languages that `Intl` knows. */
const COUNTS = [1, 2, 3, 5, 11, 21];

const ENGLISH_UNIT = "(?:(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|wk|month|mo|year|yr|moment)s?\\.?)";
const ENGLISH_SPAN = `(?:\\d+ ?(?:${ENGLISH_UNIT}|[smhdwy])|(?:an? few |an? |few )?${ENGLISH_UNIT})`;
/** English has many more ways to say it than `Intl` writes. */
const ENGLISH = `\\b(?:(?:(?:about|almost|over|less than|half) )?${ENGLISH_SPAN}(?:,? ${ENGLISH_SPAN})* ago|just now)\\b`;

function phrasesOf(lang: string): string[] {
  const formats = STYLES.map((style) => new Intl.RelativeTimeFormat(lang, { style }));
  const phrases = formats.flatMap((format) => UNITS.flatMap((unit) => COUNTS.map((n) => format.format(-n, unit))));
  // The shortest style of some languages is a mere minus sign, as in "-5 h".
  const worded = phrases.filter((phrase) => !/^[-−]/.test(phrase));
  const patterns = worded.map((phrase) =>
    phrase
      .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\p{N}+/u, "\\p{N}+")
      .replace(/\s/g, "\\s?"),
  );
  return [...new Set(patterns)].sort((a, b) => b.length - a.length);
}

const patterns = new Map<string, RegExp>();

function patternFor(lang: string): RegExp {
  const language = /^[a-z]{2,3}(?![a-z])/i.exec(lang)?.[0] ?? "en";
  const pattern = patterns.get(language) ?? new RegExp([ENGLISH, ...phrasesOf(language)].join("|"), "giu");
  patterns.set(language, pattern);
  return pattern;
}

/** The text with a clock in place of each time that it tells in English or in `lang`, a language tag. */
export const withoutRelativeTimes = (text: string, lang: string): string => text.replace(patternFor(lang), "⏲");
