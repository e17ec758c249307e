/** Runs the W3C's test cases, from a copy on disk. */
import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { lookup } from "mrmime";
import { z } from "zod";
import type { Finding } from "../../src/core/findings/finding.ts";
import { followRun } from "../../src/node/follow-run.ts";
import { type ExtensionBrowser, launchBrowser, tabIdOf } from "../../src/node/launch.ts";
import { fileAt, listenLocally } from "../../src/node/static-server.ts";
import { answers, CLAIMS, type Claim } from "./claims.ts";

/** The cases name their assets by this path. */
const SITE_PATH = "/WAI/content-assets/wcag-act-rules/";
/** Some cases load from other hosts, or redirect there. */
const OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];
/** Without its icon font, say, such a case is not the page that its authors judged. */
const REMOTE_STYLES = /<link(?=[^>]*stylesheet)[^>]*href="https?:/;
const BUDGET_MS = 120_000;

const caseSchema = z.object({
  ruleId: z.string(),
  ruleName: z.string(),
  expected: z.enum(["passed", "failed", "inapplicable"]),
  testcaseTitle: z.string(),
  relativePath: z.string(),
  url: z.string(),
});

export type TestCase = z.infer<typeof caseSchema>;

export interface Tried extends TestCase {
  /** `passed` is "nothing was found": we do not tell it from inapplicable. */
  outcome: "failed" | "cantTell" | "passed" | "untested";
  findings: Finding[];
  cause?: string;
}

/** Takes the folder with testcases.json, or a checkout that holds it. */
export async function readCases(given: string): Promise<{ folder: string; cases: TestCase[] }> {
  const folders = [given, path.join(given, "content-assets/wcag-act-rules")];
  const folder = folders.find((each) => existsSync(path.join(each, "testcases.json")));
  if (!folder) throw new Error(`There is no testcases.json in ${given}. Give a checkout of w3c/wcag-act-rules.`);
  const text = new TextDecoder().decode(await readFile(path.join(folder, "testcases.json")));
  const { data, error } = z.object({ testcases: z.array(caseSchema) }).safeParse(JSON.parse(text));
  if (error) throw new Error(`testcases.json is not a list of ACT test cases:\n${z.prettifyError(error)}`);
  return { folder, cases: data.testcases.filter(({ ruleId }) => Object.hasOwn(CLAIMS, ruleId)) };
}

async function tryCase({ browser, client }: ExtensionBrowser, origin: string, each: TestCase): Promise<Tried> {
  const claim = CLAIMS[each.ruleId] as Claim;
  const page = await browser.newPage({ type: "window" });
  const { result } = await followRun(client, {
    tabId: await tabIdOf(client, page),
    url: origin + SITE_PATH + each.relativePath,
    task: claim.explores ? { kind: "explore" } : { kind: "check", witness: [] },
    // Many cases are blank by design, which would otherwise end the run.
    settings: { ready: ":root", screenshots: false, budgetMs: BUDGET_MS },
  });
  await page.close();
  const findings = result.findings.filter((finding) => answers(claim, finding));
  const { stoppedBecause, cause } = result.stats;
  if (findings.some(({ tier }) => tier === "violation")) return { ...each, findings, outcome: "failed" };
  if (findings.length > 0) return { ...each, findings, outcome: "cantTell" };
  return { ...each, findings, cause, outcome: stoppedBecause === "complete" ? "passed" : "untested" };
}

/** All in one browser, `tabs` at a time. */
export async function tryCases(
  folder: string,
  cases: TestCase[],
  tabs: number,
  onTried: (tried: Tried) => void,
): Promise<Tried[]> {
  const launched = await launchBrowser({ args: OFFLINE, networkEnabled: false, handleSIGINT: true });
  // Each run listens for the loss of the browser.
  setMaxListeners(0, launched.client.lost);
  const site = await listenLocally(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, site.origin);
    const file = pathname.startsWith(SITE_PATH) && (await fileAt(folder, pathname.slice(SITE_PATH.length)));
    if (!file) return response.writeHead(404).end();
    // The cases do not state their encoding, and leave that to the server.
    const type = (lookup(file) ?? "application/octet-stream").replace(/^text\/.*/, "$&; charset=utf-8");
    return response.writeHead(200, { "content-type": type }).end(await readFile(file));
  });
  const all: Tried[] = [];
  const queue = cases.entries();
  const work = async (): Promise<void> => {
    for (const [index, each] of queue) {
      const isWhole = !REMOTE_STYLES.test(await readFile(path.join(folder, each.relativePath), "utf8"));
      all[index] = isWhole
        ? await tryCase(launched, site.origin, each)
        : { ...each, outcome: "untested", findings: [], cause: "It needs a style sheet from another host." };
      onTried(all[index]);
    }
  };
  try {
    await Promise.all(Array.from({ length: tabs }, work));
    return all;
  } finally {
    await Promise.all([launched.browser.close(), site.close()]);
  }
}
