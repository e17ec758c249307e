import fc from "fast-check";
import { expect, test } from "vitest";
import { parseKey } from "../../src/core/trace/key-names.ts";

test.each([
  ["enter", "Enter"],
  ["ESC", "Escape"],
  ["shift+tab", "Shift+Tab"],
  ["Shift+ctrl+Down", "Control+Shift+ArrowDown"],
  ["Ctrl+A", "Control+a"],
  [" ", "Space"],
  ["+", "+"],
  ["Control++", "Control++"],
  ["é", "é"],
])("%j is the key %j", (written, name) => {
  expect(parseKey(written).name).toBe(name);
});

test.each(["", "Entr", "Shift+", "Tab+Tab", "constructor", "toString+a"])("%j is refused by name", (written) => {
  expect(() => parseKey(written)).toThrow(`"${written}" is not a key`);
});

test("a shortcut types nothing, and Shift changes what a key types", () => {
  expect(parseKey("Control+a").text).toBeUndefined();
  expect(parseKey("Shift+1")).toMatchObject({ key: "!", text: "!", code: "Digit1" });
});

test("any one character types itself", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", minLength: 1, maxLength: 1 }), (character) => {
      expect(parseKey(character).text).toBe(character);
    }),
    { seed: 1 },
  );
});
