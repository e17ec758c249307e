import { expect, test } from "vitest";
import { withoutRelativeTimes } from "../../src/core/trace/relative-time.ts";

test.each([
  ["en", "just now"],
  ["en", "5m ago"],
  ["en", "less than a minute ago"],
  ["en", "1 hour, 12 minutes ago"],
  ["en-GB", "A few seconds ago"],
  ["", "moments ago"],
  ["not a tag", "3 days ago"],
  ["de", "3 days ago"],
  ["fr_FR", "il y a 22 minutes"],
  ["pl", "5 minut temu"],
  ["ja", "3分前"],
])("in %j, %j is a time", (lang, time) => {
  expect(withoutRelativeTimes(`Notes (${time})`, lang)).toBe("Notes (⏲)");
});

test.each(["Buy now", "Yesterday", "Last week", "In 3 days", "Long ago", "Chicago", "5 minutes", "-5 h"])(
  "%j is a name",
  (name) => {
    for (const lang of ["en", "fr", "sv"]) expect(withoutRelativeTimes(name, lang)).toBe(name);
  },
);
