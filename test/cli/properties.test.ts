import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ariaRolesModule } from "../../scripts/aria-roles.ts";
import { propertiesPage } from "../../scripts/properties-page.ts";
import { properties, rules } from "../../src/core/properties/index.ts";
import { tabwitness } from "../support/cli.ts";

test("docs/properties.md is current (`npm run docs` rewrites it)", () => {
  expect(readFileSync("docs/properties.md", "utf8").replaceAll("\r\n", "\n")).toBe(propertiesPage(properties));
});

test("`properties` lists each property on a line", async () => {
  const { stdout } = await tabwitness(["properties"]);
  expect(stdout.match(/^\S+/gm)).toEqual(rules.map(({ id }) => id));
});

test("`explain` takes a paper id in any case", async () => {
  const { stdout } = await tabwitness(["explain", "l2-21"]);
  const { title, harm, fix, formula } = rules.find(({ id }) => id === "dialog-returns-focus");
  for (const text of [title, harm, fix, formula.split("\n")[0], "2.4.3"]) expect(stdout).toContain(text);
});

test("`explain` offers the nearest spelling", async () => {
  expect(await tabwitness(["explain", "dialog-return-focus"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "dialog-returns-focus"?'),
  });
});

test("the tables of roles are aria-query's (if not: npm run docs)", () => {
  expect(readFileSync("src/core/trace/aria-roles.ts", "utf8").replaceAll("\r\n", "\n")).toBe(ariaRolesModule());
});
