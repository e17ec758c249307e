import { setTimeout as sleep } from "node:timers/promises";
import { rules } from "../../src/core/properties/index.ts";
import { parseKeys } from "../../src/node/keys.ts";
import { extension, openPage, runIn } from "../support/browser.ts";

/** These tests are of the tab. With no property on, a run presses its keys once and probes nothing. */
const NO_PROPERTIES = { disabled: rules.map(({ id }) => id) };

export const runKeys: typeof runIn = (tab, task, settings, options) =>
  runIn(tab, task, { ...NO_PROPERTIES, ...settings }, options);

export const check = (keys: string) => ({ kind: "check" as const, witness: parseKeys(keys) });

/** Enough keys that the test acts before they run out. */
export const endless = (first = "") => check(`${first} ${"Tab ".repeat(5_000)}`);

/** Presses keys in a tab that stays open afterwards, as a user's does. */
export async function pressIn(url: string, keys: string, settings = {}) {
  const tab = await openPage();
  const result = await runKeys({ ...tab, url }, check(keys), settings);
  return { ...tab, result };
}

export async function until(condition: () => unknown) {
  while (!(await condition())) await sleep(25);
}

export async function inWorker(expression: string, inBrowser?) {
  const { browser, extensionId } = inBrowser ?? (await extension());
  const target = await browser.waitForTarget(
    (target) => target.type() === "service_worker" && target.url().includes(extensionId),
  );
  const session = await target.createCDPSession();
  const { result, exceptionDetails } = await session.send("Runtime.evaluate", {
    expression,
    awaitPromise: true,
    returnByValue: true,
  });
  await session.detach();
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
  return result.value;
}

/** `getTargets` counts puppeteer as attached too, so the extension is asked to use its own session. */
export const hasDebugger = (tabId: number, inBrowser?) =>
  inWorker(
    `chrome.debugger.sendCommand({ tabId: ${tabId} }, "Page.getNavigationHistory").then(() => true, () => false)`,
    inBrowser,
  );
