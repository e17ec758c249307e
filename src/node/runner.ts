import type { Page } from "puppeteer-core";
import { LONGEST_DELAY_MS } from "../core/protocol/longest-delay.ts";
import { secretsOf } from "../core/protocol/task.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { type FinishedRun, type FollowOptions, followRun, type StartCommand, untestedResult } from "./follow-run.ts";
import { DEFAULT_VIEWPORT, type ExtensionBrowser, launchBrowser, tabIdOf } from "./launch.ts";
import { applyStorageState, type StorageState, secretsOfLogin, sendHeaders } from "./login.ts";
import type { ColorScheme, RunOptions, Viewport } from "./options.ts";
import { Orca } from "./orca.ts";
import type { PageToRun } from "./pages.ts";
import type { Loaded } from "./resolve-options.ts";
import type { SetupJourney } from "./setup-journey.ts";
import { isStory, prepareForStory, withStoryError } from "./storybook.ts";

/** The extension ends a run within seconds of its budget, whatever the page does. This is for when it hangs itself. */
const HANG_MS = 40_000;

/** One task on one page, in one size and colour scheme. */
export interface Job {
  page: PageToRun;
  task: StartCommand["task"];
  viewport?: Viewport;
  colorScheme?: ColorScheme;
  /** Where they differ from the run's. */
  settings?: Partial<Settings>;
  /** The part of it that was done before. It goes on from there. */
  earlier?: FinishedRun;
  steer?: FollowOptions["steer"];
}

interface Listeners extends Pick<FollowOptions, "onEvent" | "steer"> {
  /** Hears all of the job's secrets, after the login and before the first event. */
  onSecrets(secrets: readonly string[]): void;
}

/** Runs jobs one after another in a browser of its own, which it starts when needed and again after a crash. */
export class Runner {
  readonly #options: RunOptions & Settings & Loaded;
  readonly #storageState: StorageState | undefined;
  readonly #setup: SetupJourney | undefined;
  readonly #secretsOfLogin: string[];
  /** The tab in which the set-up journey ran. It is kept, since a login may be in its session storage. */
  #loggedIn: Page | undefined;
  #launched: ExtensionBrowser | undefined;
  #orca: Orca | undefined;
  #lastOrigin: string | undefined;

  constructor(options: RunOptions & Settings & Loaded, storageState: StorageState | undefined, setup?: SetupJourney) {
    this.#setup = setup;
    this.#options = options;
    this.#storageState = storageState;
    this.#secretsOfLogin = secretsOfLogin(storageState, options.headers);
  }

  /** Rejects only if no browser can be started. Any other failure is in the result. */
  async run(job: Job, heard: Listeners): Promise<FinishedRun> {
    const launched = await this.#browser(job);
    const budgetMs = (job.settings?.budgetMs ?? this.#options.budgetMs) + (this.#setup?.budgetMs ?? 0);
    const limitMs = Math.min(budgetMs + HANG_MS, LONGEST_DELAY_MS);
    const watchdog = setTimeout(() => launched.kill(new Error("The browser stopped answering.")), limitMs);
    const finished = await this.#runIn(launched, job, heard).catch(
      (error): FinishedRun => ({ result: untestedResult(job.page.url, messageOf(error)), evidence: [] }),
    );
    clearTimeout(watchdog);
    const { viewport = DEFAULT_VIEWPORT, colorScheme = "light" } = job;
    return { ...finished, result: { ...finished.result, viewport, colorScheme } };
  }

  /** The texts that no output of the job may hold. A login may add to them. */
  secretsOf({ task }: Job): string[] {
    return [...this.#secretsOfLogin, ...(this.#setup?.secrets ?? []), ...secretsOf(task)];
  }

  async close(): Promise<void> {
    await this.#launched?.browser.close();
    await this.#orca?.stop();
    this.#launched = undefined;
    this.#orca = undefined;
    this.#lastOrigin = undefined;
    this.#loggedIn = undefined;
  }

  async #browser({ task }: Job): Promise<ExtensionBrowser> {
    if (this.#launched && !this.#launched.client.lost.aborted) return this.#launched;
    await this.close();
    const { browser: executablePath, headed } = this.#options;
    // Node needs none of a page's requests, and hearing of each slows a busy page.
    const networkEnabled = Boolean(this.#storageState?.origins.length);
    if (task.kind === "replay" && task.screenReader) this.#orca = await Orca.start();
    const window = this.#orca?.launchOptions ?? { headless: !headed };
    this.#launched = await launchBrowser({ executablePath, networkEnabled, ...window });
    if (this.#storageState) await applyStorageState(this.#launched.browser, this.#storageState);
    return this.#launched;
  }

  async #runIn(
    { browser, client }: ExtensionBrowser,
    job: Job,
    { onSecrets, ...heard }: Listeners,
  ): Promise<FinishedRun> {
    const { headers = {}, signal, customProperties, recordings } = this.#options;
    const { page, task, viewport, colorScheme = "light" } = job;
    const { origin } = new URL(page.url);
    const [tab, version] = await Promise.all([this.#loggedIn ?? browser.newPage(), browser.version()]);
    // What a page is given must not depend on which pages ran before it. A login is left alone: its token may rotate.
    if (this.#lastOrigin && !this.#storageState && !this.#setup) {
      const session = await tab.createCDPSession();
      await session.send("Storage.clearDataForOrigin", { origin: this.#lastOrigin, storageTypes: "all" });
      await session.send("Network.clearBrowserCookies");
    }
    this.#lastOrigin = origin;
    if (viewport) await tab.setViewport(viewport);
    await tab.emulateMediaFeatures([{ name: "prefers-color-scheme", value: colorScheme }]);
    const endHeaders = Object.keys(headers).length > 0 ? await sendHeaders(browser, origin, headers) : undefined;
    const tabId = await tabIdOf(client, tab);
    if (this.#setup && !this.#loggedIn) {
      await this.#setup.run(page, { client, tabId, signal });
      this.#loggedIn = tab;
    }
    await this.#orca?.reset();
    const expectsSession = Boolean(this.#setup ?? this.#storageState);
    const settings = settingsSchema.parse({ ...this.#options, expectsSession, ...job.settings });
    const secrets = this.secretsOf(job);
    onSecrets(secrets);
    const finished = await followRun(
      client,
      {
        tabId,
        url: page.url,
        task,
        secrets,
        settings: isStory(page.url) ? await prepareForStory(tab, settings) : settings,
      },
      { ...heard, signal, customProperties, recordings, listen: this.#orca?.listen.bind(this.#orca, tab) },
    );
    const result = await withStoryError(tab, finished.result);
    // After an error the tab may hang or be gone, and the next page is better off in a new browser.
    const tidied =
      finished.result.stats.stoppedBecause !== "error" &&
      Promise.all([endHeaders?.(), this.#loggedIn ? undefined : tab.close()]);
    await (tidied || this.close()).catch(() => this.close());
    return { ...finished, result, browser: version };
  }
}
