import { expect, test } from "vitest";
import { check, explore } from "../../src/node/index.ts";
import { onHtml } from "../support/server.ts";

const PAGE = `<p><a href="/ferns">Ferns</a></p><a href="#" onclick="this.remove(); return false">Hide</a>`;

test.each([
  ["check", (url: string) => check(url, "Tab Tab Enter", { axe: false, screenshots: false })],
  ["explore", (url: string) => explore(url, { axe: false, conditions: [] })],
])("%s gives a removed element the selector that it had", async (_, run) => {
  const { findings } = (await run(onHtml(PAGE))).report.runs[0];
  expect(findings.filter(({ property }) => property === "focus-survives-activation")).toMatchObject([
    { target: { selector: "body > a" } },
  ]);
  expect(findings.map(({ target }) => target.shortSelector)).not.toContain("a");
});
