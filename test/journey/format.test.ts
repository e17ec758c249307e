import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { journeySchema } from "../../src/core/journey/format.ts";
import { readJourney } from "../../src/core/journey/read-journey.ts";
import { properties } from "../../src/core/properties/index.ts";
import { named } from "../../src/engine/journey/match.ts";

const sample = readFileSync("test/samples/journey-v1.yaml", "utf8");
const read = (text: string, name = "task.yaml") => readJourney(new TextEncoder().encode(text), name);

test("reads the first version of the format", () => {
  const { journey, source } = read(sample);
  expect(journey.steps.slice(0, 5)).toEqual([
    { goTo: { role: "link", name: "Menü" } },
    { type: { env: "PASSWORD" }, into: { name: "Password" } },
    { type: "01234", into: { role: "textbox", name: "Postcode", near: "Billing" }, keyBudget: 3 },
    { choose: "Large", from: { role: "combobox", name: "Size" }, backwards: true },
    { press: ["Shift+Tab", "Enter"] },
  ]);
  expect(source.lines.slice(0, 3)).toEqual([8, 9, 11]);
  // The worker checks it again.
  expect(journeySchema.parse(journey)).toEqual(journey);
});

test("the published schema accepts the sample and the demo, and refuses a misspelt key", () => {
  const validate = new Ajv().compile(JSON.parse(readFileSync("schemas/journey.schema.json", "utf8")));
  const texts = [sample, readFileSync("assets/demo/checkout.yaml", "utf8"), sample.replace("goTo", "goto")];
  expect(texts.map((text) => validate(parse(text)))).toEqual([true, true, false]);
});

test.each([
  ["a byte-order mark, CRLF and blank lines at the end", `\ufeff${sample}\n\n \n`.replaceAll("\n", "\r\n")],
  ["keys in lower case, with spaces and commas", sample.replace("Shift+Tab Enter", "shift + tab, enter")],
  ["keys as a list", sample.replace("Shift+Tab Enter", "[Shift+Tab, Return]")],
  ["curly quotes and a capital", sample.replace('link "Menü"', "Link “Menü”")],
])("%s make no difference", (_, text) => expect(read(text)).toEqual(read(sample)));

test("JSON gives the same journey", () => {
  expect(read(JSON.stringify(parse(sample), undefined, 2), "task.json").journey).toEqual(read(sample).journey);
});

test.each([
  ["- activte: Save", /^task.yaml:3: Unknown key "activte". Did you mean "activate"\?$/],
  ['- activate: buton "Save"', /^task.yaml:3: .*Unknown role "buton". Did you mean "button"\?$/],
  ["- press: Entr", /^task.yaml:3: press: "Entr" is not a key/],
  ["- type: 01234", /^task.yaml:3: type: Put quotes round this/],
  ["- type: $PASSWORD", /^task.yaml:3: .*\{ env: NAME \}/],
  ["- activate: Save\n  hear: Saved", /^task.yaml:4: .*already has activate/],
  ["- activate: Save\n  into: Name", /^task.yaml:4: into: It cannot go with activate/],
  ["- into: Name", /^task.yaml:3: .*A step needs one of/],
  ["- Save", /^task.yaml:3: .*Expected a set of keys and values/],
  ["- explore: 30", /^task.yaml:3: .*its unit/],
  ["- explore: 5s\n- goTo: Save", /^task.yaml:3: .*must be the last step/],
  ["- readTogether: [Fern]", /^task.yaml:3: .*two texts/],
])("%j is refused with its line and cause", (steps, message) => {
  expect(() => read(`steps:\n- goTo: Home\n${steps}`)).toThrow(message);
});

test("a file from a newer version says so", () => {
  expect(() => read(sample.replace("formatVersion: 1", "formatVersion: 2"))).toThrow(/newer/);
});

test.each([
  ["basket", ["Basket (2)", "Add to basket"], ["Basket (2)"]],
  ["Email", ["Email *", "Email again"], ["Email *"]],
  ["Delete", ["Delete account"], []],
  ["Page 1", ["Page 10"], []],
  ["Save", ["Save", "Save…"], ["Save"]],
  ["Add*", ["Add Fern", "Remove Fern"], ["Add Fern"]],
  ["Zoe\u0308's", ["Zoë’s"], ["Zoë’s"]],
])("the name %j, among %j, stands for %j", (wanted, names, found) =>
  expect(named(names, wanted, String)).toEqual(found),
);

test("the manual gives each of the paper's 36 failure kinds a check that exists", () => {
  const rows = readFileSync("docs/paper.md", "utf8").match(/^\| \d+ +\|.*$/gm);
  const checks = rows.map((row) => row.split("|")[3].match(/(?<=`)[a-z-]+(?=`)/g));
  const ids = properties.map(({ id }) => id);
  expect([rows.length, rows.filter((row) => row.includes("†")).length]).toEqual([36, 14]);
  expect(checks.flat().filter((id) => !ids.includes(id))).toEqual([]);
  expect(properties.filter(({ id, paperId }) => paperId && !checks.flat().includes(id))).toEqual([]);
});
