/** `tabwitness/playwright`: Playwright Test's `test` and `expect`, with the extension in the browser. */
import { type BrowserContext, test as base, expect as baseExpect, type Page, type TestInfo } from "@playwright/test";
import type { Finding } from "../core/findings/finding.ts";
import { summarize } from "../core/report/summary.ts";
import { renderTerminal } from "../core/report/terminal.ts";
import type { WitnessAction } from "../core/trace/action.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { loadConfig, overConfig } from "./config.ts";
import type { Outcome, TabOptions } from "./options.ts";
import { type ExtensionContext, launchExtensionContext, tabOf } from "./playwright-context.ts";
import { exploreEndState } from "./playwright-end-state.ts";
import { watchTest } from "./playwright-watch.ts";
import { renderBundle } from "./reports.ts";
import { resolveOptions } from "./resolve-options.ts";
import { forSnapshot } from "./snapshot.ts";
import { checkTab, exploreTab, type OpenTab, replayInTab, snapshotTab } from "./tab-runs.ts";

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
  /** Explores the state in which the test ends, and fails the test on a violation. */
  tabwitnessExplore: boolean;
}

/** What a matcher, which is given only a page, needs of the test's fixtures. */
const fixturesOf = new WeakMap<BrowserContext, { launched: ExtensionContext; tabwitnessOptions: TabOptions }>();

/** The config's options, with the test's and then these over them. The config's `maxSteps` bounds only a search. */
const optionsFor = async (kind: string, page: Page, own?: TabOptions): Promise<TabOptions> =>
  overConfig(
    { ...(await loadConfig()), ...(kind !== "explore" && { maxSteps: undefined }) },
    fixturesOf.get(page.context())?.tabwitnessOptions,
    own,
  );

/** Runs in the page as a step of the test, and adds the run's budget to the test's timeout. */
function runStep<T>(
  title: string,
  page: Page,
  options: TabOptions,
  run: (tab: OpenTab, options: TabOptions) => Promise<T>,
): Promise<T> {
  const { launched } = fixturesOf.get(page.context()) ?? {};
  if (!launched) throw new Error("Tabwitness needs a page of the `test` from tabwitness/playwright.");
  return base.step(
    `tabwitness.${title}`,
    async () => {
      const [{ budgetMs }, testInfo] = [await resolveOptions(options), base.info()];
      // The default budget alone is the whole of Playwright's default timeout.
      if (testInfo.timeout > 0) testInfo.setTimeout(testInfo.timeout + budgetMs);
      return run(await tabOf(launched, page), options);
    },
    { box: true },
  );
}

export const expect = baseExpect.extend({
  /** Passes if no finding fails the gate. A search may end at its budget, but given keys must all have been pressed. */
  toHaveNoViolations({ report }: Outcome) {
    const leavesKeys = report.runs.some(({ coverage, stats }) => !coverage && stats.stoppedBecause === "budget");
    return {
      name: "toHaveNoViolations",
      pass: summarize(report).outcome === "passed" && !leavesKeys,
      message: () => renderTerminal(report, { all: true }),
    };
  },

  /** Compares the page's keyboard snapshot with a file, which `--update-snapshots` writes. */
  async toMatchKeyboardSnapshot(page: Page, { name, ...own }: TabOptions & { name?: string } = {}) {
    if (this.isNot) throw new Error("toMatchKeyboardSnapshot cannot be negated.");
    const text = await runStep("snapshot", page, forSnapshot(await optionsFor("snapshot", page, own)), snapshotTab);
    try {
      baseExpect(text).toMatchSnapshot({ name });
      return { name: "toMatchKeyboardSnapshot", pass: true, message: () => "" };
    } catch (error) {
      return { name: "toMatchKeyboardSnapshot", pass: false, message: () => messageOf(error) };
    }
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
  tabwitnessExplore: [false, { option: true }],

  _tabwitnessContext: [
    async ({ playwright, browserName, launchOptions, channel, storageState, tabwitnessOptions }, use, testInfo) => {
      testInfo.skip(browserName !== "chromium", "Tabwitness presses keys only in Chromium.");
      const launched = await launchExtensionContext(playwright.chromium, {
        ...launchOptions,
        channel: channel ?? launchOptions.channel,
      });
      if (storageState) await launched.context.setStorageState(storageState);
      fixturesOf.set(launched.context, { launched, tabwitnessOptions });
      await use(launched);
      await launched.close();
    },
    { box: true },
  ],

  context: ({ _tabwitnessContext }, use) => use(_tabwitnessContext.context),

  page: async ({ page, _tabwitnessContext, tabwitnessWatch, tabwitnessExplore }, use, testInfo) => {
    const stop =
      tabwitnessWatch && watchTest(page, () => tabOf(_tabwitnessContext, page), await optionsFor("watch", page));
    await use(page);
    const watched = stop && (await stop());
    if (watched) expect(await attachFindings(watched, testInfo)).toHaveNoViolations();
    if (!tabwitnessExplore) return;
    const explored = await exploreEndState(page, testInfo, async () =>
      attachFindings(await runStep("explore", page, await optionsFor("explore", page), exploreTab), testInfo),
    );
    if (explored && summarize(explored.report).outcome === "failed") expect(explored).toHaveNoViolations();
  },

  tabwitness: async ({ page }, use, testInfo) => {
    const step = async (
      title: string,
      own: TabOptions | undefined,
      run: (tab: OpenTab, options: TabOptions) => Promise<Outcome>,
    ) => attachFindings(await runStep(title, page, await optionsFor(title, page, own), run), testInfo);
    await use({
      explore: (own) => step("explore", own, exploreTab),
      check: (keys, own) => step("check", own, (tab, options) => checkTab(tab, keys, options)),
      replay: (findings, own) => step("replay", own, (tab, options) => replayInTab(tab, findings, options)),
    });
  },
});
