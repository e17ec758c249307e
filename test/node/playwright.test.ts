import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { readBundle } from "../../src/core/report/bundle/read.ts";
import { startScript } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

test("the Playwright fixture checks, explores, watches and takes snapshots, and attaches bundles", async () => {
  const server = await startServer({
    "/sound": "<main><h1>Done</h1><a href=/behind-a-click>Start again</a></main>",
    "/behind-a-click": `<main><h1>Wizard</h1>
      <button onclick="this.textContent = ''; this.onclick = null" style="padding: 1em">Start</button></main>`,
  });
  const { stdout } = await startScript(
    "node_modules/@playwright/test/cli.js",
    ["test", "--config", `${import.meta.dirname}/playwright-project`],
    { env: { SITE: server.origin, RESULTS: scratchFolder() } },
  );
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  const results = Object.fromEntries(
    specsOf(JSON.parse(stdout)).map(({ title, tests }) => [title, tests[0].results[0]]),
  );
  const errorOf = (title: string) => results[title].error?.message;

  expect(errorOf("honours the project's options")).toBeUndefined();
  expect(errorOf("does not pass keys that were never pressed")).toContain("cut it short");
  expect(errorOf("explores from where the test got to")).toContain("has-name");
  expect(errorOf("watches the faulty shop")).toContain("dialog-returns-focus");
  expect(errorOf("watches the repaired shop")).toBeUndefined();

  const noteOf = (title: string) => [results[title].status, results[title].annotations[0]?.description];
  expect(noteOf("ends in a sound state")).toEqual(["passed", expect.stringContaining("No violations found")]);
  expect(noteOf("ends in that state again")).toEqual(["passed", expect.stringContaining("An earlier test")]);
  expect(noteOf("ends in a state that cannot be explored")).toEqual([
    "passed",
    expect.stringContaining("not explored"),
  ]);
  expect(errorOf("ends in a faulty state")).toContain("has-name");
  const difference = stripVTControlCharacters(errorOf("matches a keyboard snapshot until the page changes"));
  expect(difference).toMatch(/^ *\+ +Begin, button/m);

  const { body } = results["watches the faulty shop"].attachments.find(({ name }) => name === "tabwitness.zip");
  const { report } = await readBundle(new Blob([Buffer.from(body, "base64")]), "tabwitness.zip");
  expect(report.runs[0].findings.map(({ property }) => property)).toContain("dialog-returns-focus");
});
