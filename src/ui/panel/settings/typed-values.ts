/** Reads what people type into the settings. Each throws, with the cause, what it cannot use. */
import { durationSchema } from "../../../core/files/values.ts";

/** Seconds, or a time with its unit as on the command line. */
export function readBudget(text: string): number {
  const ms = durationSchema.safeParse(/\d$/.test(text) ? `${text}s` : text).data;
  if (ms === undefined) throw new Error('give a time above zero, such as "30" or "2m".');
  return ms;
}

export function readSeed(text: string): number {
  if (!/^-?\d{1,15}$/.test(text)) throw new Error("give a whole number.");
  return Number(text);
}

export const readLines = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

export function readSelector(selector: string): string {
  try {
    document.createDocumentFragment().querySelector(selector);
    return selector;
  } catch (cause) {
    throw new Error(`"${selector}" is not a CSS selector.`, { cause });
  }
}

export const readSelectors = (text: string): string[] => readLines(text).map(readSelector);
