import { distance } from "fastest-levenshtein";

/** `max_steps`, `max-steps` and `MaxSteps` are all attempts at `maxSteps`. */
const fold = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, "");

/** Short lists of choices are given in full. */
const MAX_LISTED = 8;

/** The choice that `word` most resembles, unless more than half of it would have to change. */
function nearestSpelling(word: string, choices: readonly string[]): string | undefined {
  const folded = fold(word);
  return choices
    .map((choice) => ({ choice, edits: distance(folded, fold(choice)) }))
    .filter(({ choice, edits }) => edits <= Math.max(folded.length, fold(choice).length) / 2)
    .sort((a, b) => a.edits - b.edits)[0]?.choice;
}

/** `Unknown key "budgte". Did you mean "budget"?` */
export function describeUnknown(noun: string, word: string, choices: readonly string[]): string {
  const nearest = nearestSpelling(word, choices);
  const listed = choices.length > 0 && choices.length <= MAX_LISTED ? ` Use one of: ${choices.join(", ")}.` : "";
  return `Unknown ${noun} ${JSON.stringify(word)}.${nearest ? ` Did you mean "${nearest}"?` : listed}`;
}
