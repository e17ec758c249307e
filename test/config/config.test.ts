import { describe, expect, test } from "vitest";
import { readConfig, settingsOf } from "../../src/core/options/config.ts";
import { overConfig } from "../../src/node/config.ts";
import { resolveOptions } from "../../src/node/resolve-options.ts";
import { RULES } from "../findings/builders.ts";

const read = (text: string | Uint8Array, name = "c.yaml") =>
  readConfig(text, name, () => [...RULES, { id: "axe/region" }, { id: "axe/label" }]);

const YAML = 'budget: 2m\nexclude:\n  - "#café"\nproperties:\n  has-name: off\n  L2-21: ratchet\n';
const JSON_TEXT =
  '{\n\t"budget": "2m",\n\t"exclude": "#café",\n\t"properties": {"has-name": "off", "dialog-returns-focus": "ratchet"}\n}';
const EXPECTED = {
  budget: 120_000,
  exclude: ["#café"],
  properties: { "has-name": "off", "dialog-returns-focus": "ratchet" },
};

describe.each([
  ["c.yaml", YAML],
  ["c.json", JSON_TEXT],
])("%s gives the same config", (name, text) => {
  test.each(
    Object.entries({
      clean: text,
      "with a byte-order mark": `\ufeff${text}`,
      "in UTF-16, as PowerShell writes it": Buffer.from(`\ufeff${text}`, "utf16le"),
      "in big-endian UTF-16": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
      "with CRLF": text.replaceAll("\n", "\r\n"),
      "with blank lines and spaces round it": `\n\n${text.replaceAll("\n", "  \n")}\n\n\n`,
    }),
  )("%s", async (_, saved) => {
    expect(await read(Buffer.from(saved), name)).toEqual(EXPECTED);
  });
});

test("advice on YAML is not given for JSON", async () => {
  await expect(read('{ "ready": null }', "c.json")).rejects.toThrow(/ready: This has no value\.$/);
});

test("an empty file is an empty config", async () => {
  expect(await read("# nothing yet\n")).toEqual({});
});

test.each([
  ["axe: true\nbudgte: 30s", 'c.yaml:2: Unknown key "budgte". Did you mean "budget"?'],
  ["max_steps: 3", 'Did you mean "maxSteps"?'],
  ["properties:\n  has-name: off\n  dialog-return-focus: off", /^c.yaml:3: .* Did you mean "dialog-returns-focus"\?$/],
  ["properties:\n  axe/regoin: off", 'Did you mean "axe/region"?'],
  ["properties:\n  has-name: enfroce", /^c.yaml:2: .* Did you mean "enforce"\?$/],
  ["properties:\n  heading-order: enforce", "its findings are for review"],
  ["properties:\n  L2-21: off\n  dialog-returns-focus: off", "c.yaml:3: dialog-returns-focus is given twice"],
  ["axe: false\nproperties:\n  axe/label: enforce", 'c.yaml:3: axe/label cannot be "enforce" while axe is false.'],
  ["axe: true\nseed: 3", "c.yaml:2: seed applies only with strategy: random"],
  ["budget: 30", 'c.yaml:1: budget: Expected a time with its unit, such as "30s"'],
  ["ready: #app", 'put quotes round a value that begins with "#"'],
  [
    "axe: true\nexclude: main #chat  # the widget",
    'c.yaml:2: In YAML, " #" begins a comment, so this value would be cut there. Write "main #chat" in quotes',
  ],
  ["exclude:\n  - nav\n  - main #chat", 'Write "main #chat" in quotes'],
  ["exclude: [nav, main #chat]", '" #" begins a comment'],
  ["viewport:\n  - 1280x800\n  - wide", "c.yaml:3: viewport: Expected a width and height"],
  ["allowWrites: true", "for one run only, with --allow-writes"],
  ["axe: true\naxe: false", "c.yaml:2: This key is given twice."],
  ["properties:\n\thas-name: off", "c.yaml:2: YAML is indented with spaces, not tabs."],
  ["axe: true\n<<<<<<< HEAD\ncrawl: 1", "c.yaml:2: A merge conflict has not been resolved."],
  ["```yaml\naxe: true\n```", "c.yaml:1: Remove the lines of backticks"],
  ["axe:\u00a0true\ncrawl: 1", "c.yaml:1: This line has a no-break space."],
  ["crawl: 1\naxe:true\nworkers: 2", 'c.yaml:2: Expected "key: value"'],
  ["- a\n- b", "c.yaml:1: Expected a set of keys and values, not a list."],
])("refuses %j with its line and cause", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("gives the line of a slip in JSON, and every problem at once", async () => {
  await expect(read('{\n"axe": true, // for now\n"crawl": 1\n}', "c.json")).rejects.toThrow(
    "c.json:2: JSON has no comments",
  );
  await expect(read("{\n“axe”: true\n}", "c.json")).rejects.toThrow("c.json:2: This line has curly quotes.");
  await expect(read('{\n"axe": true\n"crawl": 1\n}', "c.json")).rejects.toThrow(/^c.json:[23]: /);
  await expect(read('{\n"crwal": 1,\n"axe": "no"\n}', "c.json")).rejects.toThrow(/^c.json:2: .*\nc.json:3: axe: /);
});

test("a comment that cannot be part of its value is a comment", async () => {
  expect(await read("budget: 2m #slow\nexclude: main # the rest")).toEqual({ budget: 120_000, exclude: ["main"] });
});

test("says so when a file is not UTF-8", async () => {
  await expect(read(Buffer.from(YAML, "latin1"))).rejects.toThrow("Save it as UTF-8.");
});

test("turns off in the run what the config turns off", async () => {
  const settings = async (text: string) => settingsOf(await read(text));
  expect(await settings(YAML)).toEqual({ disabled: ["has-name"] });
  expect(await settings("properties: {axe/*: off}")).toEqual({ axe: false });
  expect(await settings("properties: {axe/*: off, axe/label: enforce}")).toEqual({});
});

test("a test's own modes turn on what the config turns off, and leave the rest of it", async () => {
  const properties = { "has-name": "off", "focus-visible": "off", "axe/*": "off" } as const;
  const config = { properties, ...settingsOf({ properties }) };
  const options = await resolveOptions(
    overConfig(config, { properties: { "has-name": "enforce", "axe/*": "report" } }),
  );
  expect(options).toMatchObject({ disabled: ["focus-visible"], axe: true });
});
