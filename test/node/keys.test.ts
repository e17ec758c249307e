import { expect, test } from "vitest";
import { describeWitness } from "../../src/core/report/wording.ts";
import { parseKeys } from "../../src/node/keys.ts";

test.each(['Tab "a b" Shift+Tab Escape', ' tab  "a b"\tshift+TAB esc\n', "Tab, “a b”, Shift+Tab, Escape"])(
  "reads %j as a person meant it",
  (keys) => {
    expect(parseKeys(keys)).toEqual([{ key: "Tab" }, { text: "a b" }, { key: "Shift+Tab" }, { key: "Escape" }]);
  },
);

test("reads back the keys that a report prints", () => {
  const witness = [{ key: "Tab" }, { key: "Tab" }, { text: "x, y" }, { key: "," }, { key: "Enter" }, { back: true }];
  expect(parseKeys(describeWitness(witness))).toEqual(witness);
});

test("names a word that is no key", () => {
  expect(() => parseKeys("Tab Entr")).toThrow('"Entr" is not a key');
});
