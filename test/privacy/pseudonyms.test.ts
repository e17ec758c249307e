import fc from "fast-check";
import { expect, test } from "vitest";
import { hasPseudonyms, markPseudonyms, withoutPseudonyms } from "../../src/core/privacy/pseudonyms.ts";
import { hash, withoutNumbers } from "../../src/core/trace/hash.ts";
import { mayRepeat, pseudonymFor } from "../../src/core/trace/make-pseudonyms.ts";

const hide = (text: string) => pseudonymFor(text, "key");
const check = (property) => fc.assert(property, { seed: 1 });
const word = fc.stringMatching(/^[a-z]{1,12}$/);

test("no letter or digit is left, in any script, and a second pass changes nothing", () => {
  check(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      expect(markPseudonyms(hide(text)).replaceAll("[redacted]", "")).not.toMatch(/[\p{L}\p{N}]/u);
      expect(hide(hide(text))).toBe(hide(text));
    }),
  );
});

test("different words and numbers have different pseudonyms under any key", () => {
  const unit = fc.oneof(word, fc.nat().map(String));
  check(
    fc.property(unit, unit, fc.uuid(), (a, b, key) => (pseudonymFor(a, key) === pseudonymFor(b, key)) === (a === b)),
  );
});

test("a text holds its words, and begins as any cut of it does", () => {
  check(
    fc.property(fc.array(word, { minLength: 1 }), fc.nat(20), (words, cut) => {
      const text = words.join(", ");
      for (const each of words) expect(hide(text)).toContain(hide(each.toUpperCase()));
      expect(hide(text).slice(0, cut)).toBe(hide(text.slice(0, cut)));
    }),
  );
  expect(hide("请删除文件")).toContain(hide("删除"));
});

test("a count is still a count", () => {
  expect(withoutNumbers(hide("3 of 13 selected"))).toBe(withoutNumbers(hide("12 of 13 selected")));
});

test("another key gives another pseudonym", () => {
  expect(pseudonymFor("Ann Smith", "other key")).not.toBe(hide("Ann Smith"));
});

test.each([
  "Ann Smith",
  "$4,711.00 (net)",
  "Uploading… 40 %",
  "wait...",
  "ann_smith@example.test",
  "★",
  "❤️ Ann",
  "_dee_x%",
])("%s becomes one mark", (text) =>
  expect(markPseudonyms(`Button "${hide(text)}" is gone.`)).toBe('Button "[redacted]" is gone.'),
);

test("data loses its pseudonyms, and a redacted link its address", () => {
  const link = { name: "Help", href: "https://a.test/help" };
  const nodes = [link, { name: hide("Ann"), href: "mailto:ann@a.test", redacted: true }];
  const before = structuredClone(nodes);

  const marked = withoutPseudonyms({ nodes });

  expect(marked.nodes).toEqual([link, { name: "[redacted]", href: "mailto:REDACTED", redacted: true }]);
  expect([hasPseudonyms(JSON.stringify(marked)), nodes]).toEqual([false, before]);
});

test("a plain text may repeat a redacted one whose words are as long", () => {
  const error = hide("Email is required");
  expect(["Error: Email is required.", "The form has errors"].map((text) => mayRepeat(text, error))).toEqual([
    true,
    false,
  ]);
});

test("a hash is of the mark, so that it is the same in every run and tells nothing of the text", () => {
  expect(hash(`Greet ${hide("Ann Lee")}`)).toBe(hash("Greet [redacted]"));
});
