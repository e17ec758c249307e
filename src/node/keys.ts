import type { WitnessAction } from "../core/trace/action.ts";
import { CONDITION_KEYS, CONDITIONS } from "../core/trace/conditions.ts";
import { parseKey } from "../core/trace/key-names.ts";

/** In quotes, straight or as a word processor bends them. */
const TEXT = /(?:type\s+)?(?:"(?<straight>[^"]+)"|“(?<bent>[^”]+)”),?/;
const KEY = /(?<key>\S+?)(?:\s*×(?<times>[1-9]\d{0,3}))?,?(?=\s|$)/;
const ACTION = new RegExp(`${TEXT.source}|${KEY.source}`, "g");

function actionNamed(name: string): WitnessAction {
  const isNamed = (word: string): boolean => word.toLowerCase() === name.toLowerCase();
  const condition = [...CONDITIONS, "none" as const].find((each) => isNamed(CONDITION_KEYS[each]));
  if (condition) return { condition };
  return isNamed("Back") ? { back: true } : { key: parseKey(name).name };
}

/**
 * Reads `Tab Shift+Tab "some text" Enter`: key names apart by spaces, and text to type in double quotes. The keys of a
 * report (`Tab ×3, type "abc", Enter, Back`) can be pasted as they are. Throws on a name that is no key.
 */
export function parseKeys(keys: string): WitnessAction[] {
  return [...keys.matchAll(ACTION)].flatMap(
    ({ groups: { straight, bent, key, times = "1" } = {} }): WitnessAction[] => {
      if (key === undefined) return [{ text: straight ?? bent ?? "" }];
      const action: WitnessAction = actionNamed(key);
      return Array.from({ length: Number(times) }, () => action);
    },
  );
}

/** Keys as a caller gave them, with each name checked and spelt as witnesses spell it. */
export const witnessOf = (keys: string | readonly WitnessAction[]): WitnessAction[] =>
  typeof keys === "string"
    ? parseKeys(keys)
    : keys.map((action) => ("key" in action ? { key: parseKey(action.key).name } : action));
