import { expect, test } from "vitest";
import { withoutPrivateWords } from "../../src/core/privacy/spoken.ts";
import { spokenLines } from "../../src/core/report/spoken-steps.ts";
import { utteranceIn } from "../../src/node/orca.ts";
import { packageRoot } from "../../src/node/package.ts";
import { press, run } from "../support/browser.ts";
import { tabwitness } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";
import { onHtml } from "../support/server.ts";

test.each([
  ["09:49:01.5 - SPEECH OUTPUT: 'Save push button.'{'established': False}\n", "Save push button."],
  ["09:49:01.5 - SPEECH OUTPUT: 'Ann's '{cart}'\n     link' voice=hyperlink{'a': 1}\n", "Ann's '{cart}' link"],
  ["09:49:01.5 - SPEECH OUTPUT: 'Focus mode' voice=system{}\n", undefined],
  ["09:49:01.5 - EVENT: name is 09:49:01.5 - SPEECH OUTPUT: 'Forged'\n", undefined],
])("reads Orca's utterance out of the log entry %j", (entry, words) => {
  expect(utteranceIn(JSON.stringify(entry))).toBe(words);
});

test("a private text is found in parts and in any case, and the words that we say ourselves stay", () => {
  expect(
    withoutPrivateWords(["Email entry ZELDA at quux dot org"], ["Email, text field"], ["email zelda@quux.org"]),
  ).toEqual(["Email entry [redacted] at [redacted] dot [redacted]"]);
});

test("Orca's words stay one line of text", () => {
  const step = { index: 1, action: "Tab", speech: [], orca: ["Buy\u001b[2J", "\nlink"], findings: [] };
  expect(spokenLines([step], "a1")).toEqual(["Tab", "  Simulated: (silence)", "  Orca:      Buy\ufffd[2J  link"]);
});

test.runIf(process.platform === "linux")("where Orca is missing, the command says what to install", async () => {
  const report = `${packageRoot}/test/samples/report-v1.json`;
  const args = ["replay", report, "--url", `${packageRoot}/assets/demo/faulty/index.html`, "--screen-reader", "orca"];
  expect(await tabwitness(args, { env: { PATH: scratchFolder() } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("apt-get install orca"),
  });
});

test("a replay keeps what the screen reader says at each step, without fields' content and redacted text", async () => {
  const url = onHtml(`<input aria-label="Name" value="Zelda"><a href="/a" class="secret">Account</a>
    <p class="secret">Balance <b>49</b>29</p>
    <button onclick="more.hidden = !more.hidden">More</button><p id="more" hidden>Details <a href="/b">Read</a></p>`);
  const { findings } = await press("Tab Tab Tab Enter Enter", url);
  const said = [["Loaded"], ["Name entry Zelda"], ["Account link"], ["4929", "More push button"]];
  const { replays } = await run(
    url,
    {
      kind: "replay",
      findings: findings.filter(({ property }) => property === "disclosure-exposes-state"),
      screenReader: "orca",
    },
    { redact: [".secret"] },
    { listen: async () => said.shift() ?? [] },
  );
  expect(replays[0].status).toBe("still-fails");
  expect(replays[0].steps.slice(0, 5).map(({ action, orca }) => [action, ...orca])).toEqual([
    ["load", "Loaded"],
    ["Tab", "Name entry [redacted]"],
    ["Tab", "[redacted]"],
    ["Tab", "[redacted]", "More push button"],
    ["Enter"],
  ]);
});
