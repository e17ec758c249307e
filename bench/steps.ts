/** What one Tab costs: in the browser alone, in a bare loop with a message, and under all monitors. */
import type { Rig } from "./rig.ts";

/** Runs in the extension's service worker, and so takes nothing from this module. */
async function loopInWorker(tabId: number, keys: number, withMessage: boolean): Promise<number> {
  const target = { tabId };
  const key = { key: "Tab", code: "Tab", windowsVirtualKeyCode: 9 };
  await chrome.scripting.executeScript({
    target,
    func: () => chrome.runtime.onMessage.addListener((_, __, answer) => answer(document.activeElement?.localName)),
  });
  await chrome.debugger.attach(target, "1.3");
  await chrome.debugger.sendCommand(target, "Emulation.setFocusEmulationEnabled", { enabled: true });
  const began = performance.now();
  for (let i = 0; i < keys; i++) {
    await chrome.debugger.sendCommand(target, "Input.dispatchKeyEvent", { ...key, type: "rawKeyDown" });
    await chrome.debugger.sendCommand(target, "Input.dispatchKeyEvent", { ...key, type: "keyUp" });
    if (withMessage) await chrome.tabs.sendMessage(tabId, "observe");
  }
  const elapsed = performance.now() - began;
  await chrome.debugger.detach(target);
  return elapsed / keys;
}

export const bareMsPerTab = (rig: Rig, url: string, keys: number, withMessage: boolean): Promise<number> =>
  rig.inTab(async (page, tabId) => {
    await page.goto(url, { timeout: 0 });
    // tsx wraps named functions in a helper that the worker lacks.
    const expression = `{ const __name = (f) => f; (${loopInWorker})(${tabId}, ${keys}, ${withMessage}) }`;
    const { result, exceptionDetails } = await rig.worker.send("Runtime.evaluate", { expression, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    return result.value;
  });

export const bareMsPerLoad = (rig: Rig, url: string): Promise<number> =>
  rig.inTab(async (page) => {
    await page.goto(url);
    const began = performance.now();
    await page.reload();
    return performance.now() - began;
  });

/** From the first Tab to the last, so the load is not in it. */
export async function monitoredMsPerTab(rig: Rig, url: string, keys: number): Promise<number> {
  const times: number[] = [];
  const witness = Array.from({ length: keys + 2 }, () => ({ key: "Tab" }));
  const { result } = await rig.run(
    url,
    { kind: "check", witness },
    { axe: false, screenshots: false, budgetMs: 600_000 },
    { onEvent: (event) => event.type === "step" && event.entry.action === "Tab" && times.push(event.entry.atMs) },
  );
  if (result.stats.stoppedBecause !== "complete") throw new Error(result.stats.cause);
  return ((times[keys] ?? Number.NaN) - (times[0] ?? 0)) / keys;
}
