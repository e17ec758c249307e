import browser from "webextension-polyfill";
import type { Service } from "./service.ts";
import { refreshBadge } from "./toolbar.ts";

/** The browser stops a worker that has called no extension API for 30 s. */
const KEEP_ALIVE_MS = 20_000;

/**
 * While there are runs, keeps the worker alive and follows their tabs. If it is stopped all the same, the browser
 * remembers these listeners and starts it again at the next navigation. With no runs, no tab's events wake it.
 */
export function stayAwakeForRuns(service: Service): void {
  let keepAlive: ReturnType<typeof setInterval> | undefined;
  const onUpdated = (tabId: number): void => void refreshBadge(service, tabId);
  const onRemoved = async (tabId: number): Promise<void> => {
    const watch = await service.watchIn(tabId);
    if (watch) await service.send({ command: "stop", runId: watch.id });
  };

  function wake(): void {
    if (keepAlive) return;
    keepAlive = setInterval(() => browser.runtime.getPlatformInfo(), KEEP_ALIVE_MS);
    browser.tabs.onUpdated.addListener(onUpdated);
    browser.tabs.onRemoved.addListener(onRemoved);
  }

  async function restIfIdle(): Promise<void> {
    if ((await service.running()).length > 0) return;
    clearInterval(keepAlive);
    keepAlive = undefined;
    browser.tabs.onUpdated.removeListener(onUpdated);
    browser.tabs.onRemoved.removeListener(onRemoved);
  }

  service.subscribe(({ type }) => {
    if (type === "started") wake();
    if (type === "ended") void restIfIdle();
  });
  // The event that started this worker reaches only listeners that are added at once.
  wake();
  void restIfIdle();
}
