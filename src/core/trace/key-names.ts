/** Key names as people and witnesses write them, and what a US keyboard sends for each. */

export interface Keystroke {
  /** As a witness spells it: "Shift+Tab", "Space", "a". */
  name: string;
  /** KeyboardEvent.key */
  key: string;
  code: string;
  keyCode: number;
  /** What it types, if anything. */
  text?: string;
  /** The bit field of `Input.dispatchKeyEvent`. */
  modifiers: number;
}

/** How a page's text names a key combination. */
export const KEY_COMBINATION = /\b(ctrl|control|strg|alt|cmd|command|option)\s*[-+]\s*\w|[⌘⌃⌥]\s*\+?\s*\w|\bF\d\d?\b/i;

const MODIFIER_BITS = { Control: 2, Alt: 1, Meta: 4, Shift: 8 } as const;

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

const SPELLINGS = new Map([
  ...Object.keys(KEY_CODES).map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({
    esc: "Escape",
    return: "Enter",
    spacebar: "Space",
    " ": "Space",
    del: "Delete",
    up: "ArrowUp",
    down: "ArrowDown",
    left: "ArrowLeft",
    right: "ArrowRight",
    pgup: "PageUp",
    pgdn: "PageDown",
    ctrl: "Control",
    option: "Alt",
    cmd: "Meta",
    command: "Meta",
  }),
]);

/** Each key's character, its character with Shift, its `code` and its key code. */
const CHARACTER_KEYS: (readonly [string, string, string, number])[] = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((up) => [up.toLowerCase(), up, `Key${up}`, up.charCodeAt(0)] as const),
  ...[...")!@#$%^&*("].map((shifted, digit) => [`${digit}`, shifted, `Digit${digit}`, 48 + digit] as const),
  [";", ":", "Semicolon", 186],
  ["=", "+", "Equal", 187],
  [",", "<", "Comma", 188],
  ["-", "_", "Minus", 189],
  [".", ">", "Period", 190],
  ["/", "?", "Slash", 191],
  ["`", "~", "Backquote", 192],
  ["[", "{", "BracketLeft", 219],
  ["\\", "|", "Backslash", 220],
  ["]", "}", "BracketRight", 221],
  ["'", '"', "Quote", 222],
];

const isModifier = (name: string | undefined): name is keyof typeof MODIFIER_BITS =>
  name !== undefined && Object.hasOwn(MODIFIER_BITS, name);

const unknownKey = (written: string): Error =>
  new Error(
    `"${written}" is not a key. Use names such as Tab, Shift+Tab, Enter, Space, Escape and ArrowDown, or one character.`,
  );

/** Reads "Shift+Tab", "enter" or "ctrl+a". Throws, with a message for the user, on anything else. */
export function parseKey(written: string): Keystroke {
  // The last character is never a separator, so that "+" and "Control++" are keys.
  const parts = written.split(/\+(?!$)/);
  const last = parts.pop() ?? "";
  let modifiers = 0;
  for (const part of parts) {
    const modifier = SPELLINGS.get(part.toLowerCase());
    if (!isModifier(modifier)) throw unknownKey(written);
    modifiers |= MODIFIER_BITS[modifier];
  }
  const prefix = Object.entries(MODIFIER_BITS)
    .map(([modifier, bit]) => (modifiers & bit ? `${modifier}+` : ""))
    .join("");
  const isShortcut = (modifiers & ~MODIFIER_BITS.Shift) !== 0;

  const named = SPELLINGS.get(last.toLowerCase());
  if (named) {
    const text = { Enter: "\r", Space: " " }[named];
    return {
      name: prefix + named,
      key: named === "Space" ? " " : named,
      code: isModifier(named) ? `${named}Left` : named,
      keyCode: KEY_CODES[named] ?? 0,
      text: isShortcut ? undefined : text,
      modifiers,
    };
  }

  if ([...last].length !== 1) throw unknownKey(written);
  // People write Control+A and mean no Shift.
  const character = isShortcut ? last.toLowerCase() : last;
  const [, shifted, code = "", keyCode = 0] =
    CHARACTER_KEYS.find(([plain, shifted]) => character === plain || character === shifted) ?? [];
  if (character === shifted) modifiers |= MODIFIER_BITS.Shift;
  const key = modifiers & MODIFIER_BITS.Shift ? (shifted ?? character) : character;
  return { name: prefix + character, key, code, keyCode, text: isShortcut ? undefined : key, modifiers };
}
