import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { loadCustomProperties } from "../../src/node/custom-properties.ts";
import { check, loadConfig, readReport, replay } from "../../src/node/index.ts";
import * as logic from "../../src/node/logic.ts";
import { KEYS_OF_THE_PAGE } from "../support/browser.ts";
import { tabwitness } from "../support/cli.ts";
import { folderWith } from "../support/scratch.ts";
import { onHtml } from "../support/server.ts";

const { activations, always, announced, defineProperty, forEach, next, stateAtom } = logic;

const QUICK = ["--no-screenshots", "--disable", KEYS_OF_THE_PAGE.join()];

/** The manual's own example. */
const [, RULE] = /```ts\n(.*?)```/s.exec(readFileSync("docs/custom-properties.md", "utf8"));
const FORMULA = 'G (∀ _ ∈ activations(button "Add to cart"): X announced(/\\d+ items?/))';

const shop = (then: string) =>
  `<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1><button onclick="${then}">Add to cart</button><p id="voice" role="status"></p></main>`;
const [SILENT, COUNTING] = [
  shop("voice.textContent = 'Added'"),
  shop("setTimeout(() => { voice.textContent = '1 item'; }, 1300)"),
];

const rule = (id: string, consequence) =>
  defineProperty({
    id,
    title: "A rule",
    harm: "Harm.",
    fix: "Fix.",
    formula: always(forEach(activations(), () => next(consequence))),
    target: ({ control }) => control,
    explain: () => "It failed.",
  });

test("a house rule in the config is found, confirmed, gated and bundled like a built-in one", async () => {
  const cwd = folderWith({
    "rules/cart.ts": RULE,
    "shop.html": SILENT,
    "fixed.html": COUNTING,
    "tabwitness.config.yaml":
      "customProperties: rules/cart.ts\naxe: false\nbudget: 2m\nproperties:\n  cart-count-announced: enforce",
  });
  const { code, stdout } = await tabwitness(["explore", "shop.html", ...QUICK, "--bundle", "run.zip"], { cwd });
  expect([code, stdout]).toEqual([1, expect.stringContaining("violation cart-count-announced")]);
  const bundle = path.join(cwd, "run.zip");
  const [run] = (await readReport(bundle)).report.runs;
  expect(run.findings).toMatchObject([{ confirmation: "replayed", witness: [{ key: "Tab" }, { key: "Enter" }] }]);
  expect(run.rules.find(({ id }) => id === "cart-count-announced").formula).toBe(FORMULA);

  const url = path.join(cwd, "fixed.html");
  const statusOf = async (options) =>
    (await replay(bundle, { url, screenshots: false, ...options })).report.runs[0].replays[0];
  expect(await statusOf(await loadConfig(path.join(cwd, "tabwitness.config.yaml")))).toMatchObject({ status: "fixed" });
  // The bundle brings no code with it.
  expect(await statusOf({})).toMatchObject({
    status: "unreachable",
    reason: expect.stringContaining("is not on in this run"),
  });
});

test("a rule that throws is reported as its own error, and the others go on", async () => {
  const customProperties = [
    rule("throws", stateAtom("boom", () => JSON.parse("{"))()),
    rule("forgets-to-wait", stateAtom("later", async () => false)()),
    rule("turned-off", announced("nothing")),
    rule("fails", announced("item")),
    rule(
      "holds",
      logic.and(
        announced("added"),
        logic.focusOn({ role: "button", name: "add to cart" }),
        logic.exposed({ role: "heading" }),
      ),
    ),
  ];
  const { report } = await check(onHtml(SILENT), "Tab Enter", {
    customProperties,
    disabled: ["turned-off"],
    axe: false,
  });
  const [{ warnings, findings, properties, stats }] = report.runs;
  expect(warnings).toEqual([
    expect.stringMatching(/^The rule throws threw/),
    expect.stringMatching(/forgets-to-wait.*must return true/),
  ]);
  expect([findings.map(({ property }) => property), properties.holds.held, stats.stoppedBecause]).toEqual([
    ["fails"],
    1,
    "complete",
  ]);
});

test.each([
  ["export const rule = 1;", /rule.ts must export a property/],
  ["export default {", /rule.ts could not be loaded/],
  [RULE.replace("cart-count-announced", "has-name"), /already a property "has-name"/],
  [RULE.replace("formula: always(", "formula: next("), /rule.ts: formula: Expected always/],
  [RULE.replace("target:", "targt:"), /rule.ts: target: Expected a function/],
])("a wrong module is refused before the run (%#)", async (source, message) => {
  await expect(loadCustomProperties([path.join(folderWith({ "rule.ts": source }), "rule.ts")])).rejects.toThrow(
    message,
  );
});
