import type { WitnessAction } from "../trace/action.ts";

/** Reads `Tab Shift+Tab "some text" Enter`: key names apart by spaces, and text to type in double quotes. */
export function parseKeys(keys: string): WitnessAction[] {
  return [...keys.matchAll(/"([^"]+)"|\S+/g)].map(([key, text]) => (text === undefined ? { key } : { text }));
}
