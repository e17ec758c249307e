import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { panelBrowser, savedBy } from "../panel/open.ts";
import { tabwitness } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { activate, openOffline, stepThrough, textOf } from "./offline.ts";
import { unzip } from "./zip.ts";

const openPanel = panelBrowser();

/** The offer and the delivery dialog alone keep each run short. */
const PART = ".offer button, #delivery, dialog";

test("a fault goes from the panel to a ticket, to its repair, and to the gate", { timeout: 600_000 }, async () => {
  const server = await startServer();
  const cwd = scratchFolder();
  const cli = (...args: string[]) => tabwitness(args, { cwd });

  // A tester finds the fault, and exports it.
  const opened = await openPanel(server.url("demo/faulty/"));
  const { panel } = opened;
  await panel.open("Settings");
  await panel.fill("Budget, in seconds", "150");
  await panel.fill("Test only", PART);
  await panel.press("Explore");
  await panel.sees("Explore complete", ".status-bar [role=status]");
  await panel.press("Export");
  await panel.sees("Look through it before you share it", "dialog");
  const bundle = await savedBy(opened, () => panel.press("Save"));

  // A developer with nothing installed sees it.
  const { page, trouble } = await openOffline(unzip(bundle.bytes)["index.html"]);
  await page.locator("[aria-label^='Violations, serious: Dialog drops focus'] [role=option]").click();
  expect(await textOf(page, ".message")).toContain('instead of button "Delivery"');
  expect((await stepThrough(page)).at(-1)).toMatch(/Escape\s+The fault shows here/);
  expect(await page.$$(".snapshot image")).toHaveLength(2);
  await activate(page, "tab", "Transcript");
  expect(await textOf(page, ".transcript")).toContain("Delivery");
  expect(trouble).toEqual([]);

  // They replay it, before and after the repair.
  const only = ["--finding", "dialog-returns-focus"];
  expect(await cli("replay", bundle.file, ...only)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(": still fails"),
  });
  const repaired = await cli("replay", bundle.file, "--url", server.url("demo/repaired/"));
  expect(repaired).toMatchObject({ code: 0, stdout: expect.stringMatching(/dialog-returns-focus .*: fixed/) });

  // CI accepts the faults of today, and fails on the next. The page keeps its address, as a site does.
  async function gateOn(faults: string, ...flags: string[]) {
    server.routes["/shop"] = (_, response) =>
      response.writeHead(302, { location: `/demo/repaired/?faults=${faults}` }).end();
    const settings = ["--include", PART, "--no-axe", "--no-screenshots", "--budget", "150s"];
    return cli("explore", server.url("shop"), ...settings, "--baseline", "baseline.json", ...flags);
  }
  const baseline = () => readFileSync(path.join(cwd, "baseline.json"), "utf8");
  expect(await gateOn("dialog-returns-focus", "--update-baseline")).toMatchObject({ code: 0 });
  const accepted = baseline();
  const { code, stdout } = await gateOn("dialog-returns-focus,focus-survives-activation");
  expect(stdout).toMatch(/focus-survives-activation \(new\).*dialog-returns-focus \(known\).*1 failing the run/s);
  expect(code).toBe(1);
  expect(baseline()).toBe(accepted);
});
