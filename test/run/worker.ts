import { CLIENT_PORT } from "../../src/core/protocol/commands.ts";

/** Talks to the worker as the panel does, from a page of the extension. Each command starts the worker if it must. */
export async function extensionPage({ browser, extensionId }) {
  const page = await browser.newPage({ background: true });
  await page.goto(`chrome-extension://${extensionId}/manifest.json`);
  const send = (command) =>
    page.evaluate(
      (name, command) =>
        new Promise((resolve, reject) => {
          const port = chrome.runtime.connect({ name });
          port.onMessage.addListener(({ id, reply, error }) => {
            if (id === undefined) return;
            port.disconnect();
            if (error) reject(new Error(error));
            else resolve(reply);
          });
          port.postMessage({ id: 1, command });
        }),
      CLIENT_PORT,
      command,
    );

  async function stopWorker() {
    // The test's own DevTools session holds the next worker at its first line.
    const held = await browser
      .targets()
      .find((target) => target.type() === "service_worker")
      .createCDPSession();
    held.once("Inspector.targetReloadedAfterCrash", () => held.send("Runtime.runIfWaitingForDebugger"));
    await page.evaluate((name) => {
      globalThis.stopped = new Promise((resolve) =>
        chrome.runtime.connect({ name }).onDisconnect.addListener(() => resolve(true)),
      );
    }, CLIENT_PORT);
    const session = await page.createCDPSession();
    await session.send("ServiceWorker.enable");
    await session.send("ServiceWorker.stopAllWorkers");
    await page.evaluate("stopped");
  }

  return { page, send, stopWorker };
}
