import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { startScript } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";

const act = (args: string[], cwd: string) =>
  startScript("node_modules/tsx/dist/cli.mjs", [path.resolve("scripts/act/score.ts"), ...args], {
    cwd,
    env: { INIT_CWD: cwd },
  });

test("it scores the claimed rules, writes EARL, and fails on a false alarm", async () => {
  const folder = scratchFolder();
  const testcases = [
    ["97a4e1", "failed", "<button></button>"],
    ["97a4e1", "passed", '<button>Save</button><a href="/">&nbsp;</a>'],
    ["97a4e1", "inapplicable", "<button></button>"],
    ["unknown", "failed", "<p>Not claimed</p>"],
  ].map(([ruleId, expected, body], i) => {
    writeFileSync(path.join(folder, `${i}.html`), `<!doctype html><html lang="en"><title>Case</title>${body}`);
    return {
      ruleId,
      expected,
      ruleName: "Buttons",
      testcaseTitle: `Case ${i}`,
      relativePath: `${i}.html`,
      url: `case:${i}`,
    };
  });
  writeFileSync(path.join(folder, "testcases.json"), JSON.stringify({ testcases }));

  const { code, stdout, stderr } = await act(["."], folder);
  expect(stdout).toContain("| 97a4e1 Buttons | 1 | 1 | 0 | 2 | 1 | 0 | 0 |");
  expect(stderr).toContain("FALSE ALARM: Case 2");
  expect(code).toBe(1);
  const [, ...subjects] = JSON.parse(readFileSync(path.join(folder, "act-earl.json"), "utf8"))["@graph"];
  expect(
    subjects.map(({ source, assertions: [{ test, result }] }) => `${source} ${test.title} ${result.outcome}`),
  ).toEqual(["case:0 has-name earl:failed", "case:1 has-name earl:passed", "case:2 has-name earl:failed"]);
});

test("a folder without test cases is refused", async () => {
  expect(await act(["."], scratchFolder())).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no testcases.json"),
  });
});
