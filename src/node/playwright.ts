/** `tabwitness/playwright`: Playwright Test's `test` and `expect`, with the extension in the browser. */
import { test as base, expect as baseExpect, type TestInfo } from "@playwright/test";
import type { Finding } from "../core/findings/finding.ts";
import { summarize } from "../core/report/summary.ts";
import { renderTerminal } from "../core/report/terminal.ts";
import type { WitnessAction } from "../core/trace/action.ts";
import { loadConfig } from "./config.ts";
import type { Outcome, TabOptions } from "./options.ts";
import { type ExtensionContext, launchExtensionContext, tabOf } from "./playwright-context.ts";
import { watchTest } from "./playwright-watch.ts";
import { renderBundle } from "./reports.ts";
import { resolveOptions } from "./resolve-options.ts";
import { checkTab, exploreTab, type OpenTab, replayInTab } from "./tab-runs.ts";

/** Each runs on the test's `page`, and attaches a bundle of its findings to the test. */
export interface Tabwitness {
  /** Explores from where the page is now, with no reload. */
  explore(options?: TabOptions): Promise<Outcome>;
  /** Presses these keys from where the page is now. */
  check(keys: string | readonly WitnessAction[], options?: TabOptions): Promise<Outcome>;
  /** Reloads the page and replays each finding's witness. The run's `replays` say how each one went. */
  replay(findings: readonly Finding[], options?: TabOptions): Promise<Outcome>;
}

export interface TabwitnessOptions {
  /** For every run, over those of the config file. */
  tabwitnessOptions: TabOptions;
  /** Judges the test's own keys from its first `page.goto` on, and fails the test on a violation. */
  tabwitnessWatch: boolean;
}

export const expect = baseExpect.extend({
  /** Passes if no finding fails the gate. */
  toHaveNoViolations({ report }: Outcome) {
    return {
      name: "toHaveNoViolations",
      pass: summarize(report).outcome === "passed",
      message: () => renderTerminal(report, { all: true }),
    };
  },
});

async function attachFindings(outcome: Outcome, testInfo: TestInfo): Promise<Outcome> {
  if (outcome.report.runs.some(({ findings }) => findings.length > 0)) {
    const body = Buffer.from(await renderBundle(outcome));
    await testInfo.attach("tabwitness.zip", { body, contentType: "application/zip" });
  }
  return outcome;
}

export const test = base.extend<TabwitnessOptions & { tabwitness: Tabwitness; _tabwitnessContext: ExtensionContext }>({
  tabwitnessOptions: [{}, { option: true }],
  tabwitnessWatch: [false, { option: true }],

  _tabwitnessContext: [
    async ({ playwright, browserName, launchOptions, channel, storageState }, use, testInfo) => {
      testInfo.skip(browserName !== "chromium", "Tabwitness presses keys only in Chromium.");
      const launched = await launchExtensionContext(playwright.chromium, {
        ...launchOptions,
        channel: channel ?? launchOptions.channel,
      });
      if (storageState) await launched.context.setStorageState(storageState);
      await use(launched);
      await launched.close();
    },
    { box: true },
  ],

  context: ({ _tabwitnessContext }, use) => use(_tabwitnessContext.context),

  page: async ({ page, _tabwitnessContext, tabwitnessWatch, tabwitnessOptions }, use, testInfo) => {
    if (!tabwitnessWatch) return use(page);
    const options = { ...(await loadConfig()), ...tabwitnessOptions };
    const stop = watchTest(page, () => tabOf(_tabwitnessContext, page), options);
    await use(page);
    const outcome = await stop();
    if (outcome) expect(await attachFindings(outcome, testInfo)).toHaveNoViolations();
  },

  tabwitness: async ({ page, _tabwitnessContext, tabwitnessOptions }, use, testInfo) => {
    const shared = { ...(await loadConfig()), ...tabwitnessOptions };
    const step = (
      title: string,
      own: TabOptions | undefined,
      run: (tab: OpenTab, options: TabOptions) => Promise<Outcome>,
    ) =>
      base.step(
        `tabwitness.${title}`,
        async () => {
          const options = await resolveOptions({ ...shared, ...own });
          // The default budget alone is the whole of Playwright's default timeout.
          if (testInfo.timeout > 0) testInfo.setTimeout(testInfo.timeout + options.budgetMs);
          return attachFindings(await run(await tabOf(_tabwitnessContext, page), { ...shared, ...own }), testInfo);
        },
        { box: true },
      );
    await use({
      explore: (own) => step("explore", own, exploreTab),
      check: (keys, own) => step("check", own, (tab, options) => checkTab(tab, keys, options)),
      replay: (findings, own) => step("replay", own, (tab, options) => replayInTab(tab, findings, options)),
    });
  },
});
