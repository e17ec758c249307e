/** Builds the Firefox package, and checks in a real Firefox that Watch finds a fault and Explore says why it cannot run. */
import assert from "node:assert/strict";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "puppeteer-core";
import { build } from "wxt";
import { CLIENT_PORT, type Command, type Replies } from "../src/core/protocol/commands.ts";
import { listenLocally } from "../src/node/static-server.ts";
import { extensionConfig } from "./extension-config.ts";

/** Firefox would give the extension's pages a random host. */
const EXTENSION_HOST = "7ab3174e-55aa-4000-8000-000000000001";
const FINDING_WAIT_MS = 60_000;
/** As fast as a person types. */
const KEY_GAP_MS = 500;

const PAGE = `<!doctype html><html lang="en"><title>Test</title><main><h1>Cart</h1>
  <button onclick="this.remove()">Remove</button><button>Pay</button></main>`;

await build(extensionConfig("firefox"));
const site = await listenLocally(async (_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(PAGE),
);
const browser = await launch({
  browser: "firefox",
  executablePath: process.argv[2] ?? "/usr/bin/firefox-esr",
  args: ["--remote-allow-system-access"],
  extraPrefsFirefox: { "extensions.webextensions.uuids": JSON.stringify({ "@tabwitness": EXTENSION_HOST }) },
});
try {
  await browser.installExtension(path.resolve("dist/extension/firefox"));
  const popup = await browser.newPage();
  // Firefox tells its driver nothing of an extension page's load.
  void popup.goto(`moz-extension://${EXTENSION_HOST}/popup.html`).catch(String);
  while (!(await popup.evaluate("Boolean(globalThis.chrome?.tabs)").catch(() => false))) await sleep(KEY_GAP_MS);
  const send = async <C extends Command>(command: C): Promise<Replies[C["command"]]> => {
    const { reply, error } = (await popup.evaluate(`new Promise((resolve) => {
      const port = chrome.runtime.connect({ name: "${CLIENT_PORT}" });
      port.onMessage.addListener((message) => message.id && resolve(message));
      port.postMessage({ id: 1, command: ${JSON.stringify(command)} });
    })`)) as { reply: Replies[C["command"]]; error?: string };
    if (error) throw new Error(error);
    return reply;
  };

  const page = await browser.newPage();
  await page.goto(site.origin);
  const tabId = Number(
    await popup.evaluate(`chrome.tabs.query({ url: "http://127.0.0.1/*" }).then(([tab]) => tab.id)`),
  );
  await assert.rejects(send({ command: "start", tabId, task: { kind: "explore" }, settings: {} }), /Firefox/);

  const { id } = await send({ command: "start", tabId, task: { kind: "watch" }, settings: { screenshots: false } });
  const deadline = Date.now() + FINDING_WAIT_MS;
  const until = async (what: string, condition: () => Promise<unknown>): Promise<void> => {
    while (!(await condition())) {
      assert.ok(Date.now() < deadline, `${what}: ${JSON.stringify(await send({ command: "getRun", runId: id }))}`);
      await sleep(KEY_GAP_MS);
    }
  };
  await until("Watch saw no page", async () => (await send({ command: "getTimeline", runId: id })).length > 0);
  for (const key of ["Tab", "Enter"] as const) {
    await sleep(KEY_GAP_MS);
    await page.keyboard.press(key);
  }
  await until(
    "The badge shows no violation",
    async () => (await popup.evaluate(`chrome.action.getBadgeText({ tabId: ${tabId} })`)) === "1",
  );
  await send({ command: "stop", runId: id });
  const [record] = await send({ command: "listRuns" });
  assert.deepEqual(
    record?.result.findings.map(({ property }) => property),
    ["focus-survives-activation"],
  );
  console.log(`${await browser.version()}: Watch found the fault, and Explore said why it cannot run.`);
} finally {
  await browser.close();
  await site.close();
}
