/** `tabwitness/puppeteer`: runs on a page of your own Puppeteer script. */
import type { Browser, LaunchOptions, Page } from "puppeteer-core";
import type { Finding } from "../core/findings/finding.ts";
import type { WitnessAction } from "../core/trace/action.ts";
import type { NodeClient } from "./client.ts";
import { launchBrowser, tabIdOf } from "./launch.ts";
import type { Outcome, TabOptions } from "./options.ts";
import { checkTab, exploreTab, type OpenTab, replayInTab } from "./tab-runs.ts";

const clients = new WeakMap<Browser, NodeClient>();

/** Puppeteer's `launch`, with the extension installed. */
export async function launch(options: LaunchOptions = {}): Promise<Browser> {
  const signals = { handleSIGINT: true, handleSIGTERM: true, handleSIGHUP: true };
  const { browser, client } = await launchBrowser({ ...signals, ...options });
  clients.set(browser, client);
  return browser;
}

async function tabOf(page: Page): Promise<OpenTab> {
  const client = clients.get(page.browser());
  if (!client) throw new Error('This page is not from `launch` of "tabwitness/puppeteer".');
  if (page.browserContext().id) throw new Error("Extensions run only in the default context. Use browser.newPage().");
  return { client, tabId: await tabIdOf(client, page), url: page.url() };
}

/** Explores from where the page is now, with no reload. */
export const explore = async (page: Page, options?: TabOptions): Promise<Outcome> =>
  exploreTab(await tabOf(page), options);

/** Presses these keys from where the page is now. */
export const check = async (
  page: Page,
  keys: string | readonly WitnessAction[],
  options?: TabOptions,
): Promise<Outcome> => checkTab(await tabOf(page), keys, options);

/** Reloads the page and replays each finding's witness. The run's `replays` say how each one went. */
export const replay = async (page: Page, findings: readonly Finding[], options?: TabOptions): Promise<Outcome> =>
  replayInTab(await tabOf(page), findings, options);
