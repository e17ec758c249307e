import browser, { type Runtime } from "webextension-polyfill";
import { OBSERVER_PORT, type PersonStep, type Reply } from "../core/protocol/observer.ts";
import type { ObserverChannel, TabAccess } from "../engine/driver/tab-access.ts";
import { becomesTrue, noteGone } from "../engine/driver/waiting.ts";

const SCRIPTS = {
  hook: { files: ["/page-hook.js"], world: "MAIN" as const },
  observer: { files: ["/observer.js"] },
  axe: { files: ["/axe.js"] },
};

/** Browsers allow an extension two captures a second, over all its tabs. */
const CAPTURE_EVERY_MS = 550;
let capturedAt = -Infinity;

/** Chromium has it, and the polyfill's types do not. */
const documentIdOf = (source: object | undefined): string | undefined => source && Reflect.get(source, "documentId");

const channelOver = (port: Runtime.Port): ObserverChannel => ({
  documentId: documentIdOf(port.sender),
  frameId: port.sender?.frameId ?? 0,
  send: (call) => port.postMessage(call),
  listen(onMessage, onClose) {
    port.onMessage.addListener((message) => onMessage(message as Reply | PersonStep));
    port.onDisconnect.addListener(() => {
      // Unless this is read, Chromium logs an error for each page that enters the back/forward cache.
      void browser.runtime.lastError;
      onClose();
    });
  },
  close: () => port.disconnect(),
});

export const accessTo = (tabId: number): TabAccess => ({
  async inject(script, frames) {
    const target = frames === "all" ? { tabId, allFrames: true } : { tabId, frameIds: [frames] };
    const results = await browser.scripting.executeScript({ target, ...SCRIPTS[script], injectImmediately: true });
    return results.map(documentIdOf);
  },
  async evaluate(func, argument) {
    const injection = { target: { tabId }, world: "MAIN" as const, injectImmediately: true, func, args: [argument] };
    return (await browser.scripting.executeScript(injection).catch(noteGone))?.[0]?.result;
  },
  onObserver(listener, until) {
    const accept = (port: Runtime.Port): void => {
      if (port.name === OBSERVER_PORT && port.sender?.tab?.id === tabId) listener(channelOver(port));
    };
    browser.runtime.onConnect.addListener(accept);
    until.addEventListener("abort", () => browser.runtime.onConnect.removeListener(accept));
  },
  async capture(isOutdated) {
    await becomesTrue(() => isOutdated() || performance.now() - capturedAt >= CAPTURE_EVERY_MS, CAPTURE_EVERY_MS);
    // The browser captures whichever tab is on show.
    const { active, windowId } = await browser.tabs.get(tabId);
    if (!active || isOutdated()) return undefined;
    capturedAt = performance.now();
    const picture = await browser.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: 60 }).catch(noteGone);
    return isOutdated() ? undefined : picture;
  },
});
