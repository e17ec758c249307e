/** A sample is never edited: it stands for the files that users already have. A new version gets a new one. */
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonSchemas } from "../../scripts/json-schemas.ts";
import { printBaseline, readBaseline } from "../../src/core/findings/gate/baseline.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { readHistory } from "../../src/core/findings/gate/history.ts";
import { readConfig } from "../../src/core/options/config.ts";
import { readContents } from "../../src/core/report/read-contents.ts";
import { unzip } from "./zip.ts";

const sample = (name: string) => readFileSync(`test/samples/${name}`);
const open = (name: string) => readContents(new Blob([sample(name)]), name);
const published = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const validator = (name: string) => addFormats(new Ajv()).compile(published(`schemas/${name}.schema.json`));

test.each(jsonSchemas())("%s is current (if not: npm run schemas)", (file, schema) => {
  expect(published(file)).toEqual(schema);
});

test.each([
  ["config", sample("config-v1.yaml")],
  ["report", sample("report-v1.json")],
  ["baseline", sample("baseline-v1.json")],
  ["baseline", sample("baseline-v2.json")],
  ["history", sample("history-v1.json")],
  ["bundle-manifest", unzip(sample("bundle-v1.zip"))["manifest.json"]],
  ["bundle-evidence", unzip(sample("bundle-v1.zip"))["findings/1/evidence.json"]],
])("the published %s schema accepts its sample, and no misshapen file", (name, bytes) => {
  const validate = validator(name);
  validate(parse(bytes.toString()));
  expect(validate.errors).toBeNull();
  expect(validate({ budgte: "1m" })).toBe(false);
});

test("a version 1 config is read with every key", async () => {
  const config = await readConfig(sample("config-v1.yaml"), "config-v1.yaml", () => [{ id: "has-name" }]);
  expect(Object.keys(config).sort()).toEqual(Object.keys(parse(sample("config-v1.yaml").toString())).sort());
});

test("a version 1 bundle and report hold the same findings", async () => {
  const [bundle, { report }] = await Promise.all([open("bundle-v1.zip"), open("report-v1.json")]);
  expect(bundle.report.runs[0].findings).toEqual(report.runs[0].findings);
  expect(bundle.evidence[0].after.screenshot).toMatch(/^data:image\/jpeg;base64,\/9/);
});

test("a version 1 baseline and history judge as they did", async () => {
  const { report } = await open("report-v1.json");
  const baseline = readBaseline(sample("baseline-v1.json"), "baseline-v1.json");
  const history = readHistory(sample("history-v1.json"), "history-v1.json");
  expect(applyGate(report, { baseline }).gate).toEqual(report.gate);
  expect(applyGate(report, { gate: "ratchet", history }).gate.passed).toBe(false);
});

test("a version 2 baseline is read and written whole", () => {
  const bytes = sample("baseline-v2.json");
  expect(JSON.parse(printBaseline(readBaseline(bytes, "baseline-v2.json")))).toEqual(JSON.parse(bytes.toString()));
});
