import { expect, test } from "vitest";
import { check, endless, hasDebugger, inWorker, until } from "../browser/tab.ts";
import { openPage, ownBrowser } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";
import { extensionPage } from "./worker.ts";

test("a run whose worker is stopped writes nothing, frees its tab, and is kept as interrupted", async () => {
  const server = await startServer({
    "/": `<input oninput="window.edited = localStorage.draft = value; setInterval(() => [fetch('/save', { method: 'POST' }), fetch('/tried')], 20)"><button>B</button>`,
  });
  const own = await ownBrowser();
  const { send, stopWorker } = await extensionPage(own);
  const tab = await openPage(server.url("/"), own);
  const { id } = await send({ command: "start", tabId: tab.tabId, task: endless("Tab a"), settings: {} });
  await until(() => server.requests.some(({ url }) => url === "/tried"));
  await stopWorker();

  await tab.page.waitForFunction("!window.edited", { polling: 50 });
  expect(await send({ command: "getRun", runId: id })).toMatchObject({ status: "interrupted" });
  expect(await tab.page.evaluate("localStorage.length")).toBe(0);
  expect(server.writes()).toEqual([]);
  expect(await hasDebugger(tab.tabId, own)).toBe(false);
});

test("the shortcut turns on a Watch that needs no debugger and lasts across navigations and a worker restart", async () => {
  const server = await startServer({ "/a": "<button>A</button>", "/b": "<button></button>" });
  const own = await ownBrowser();
  const { page, send, stopWorker } = await extensionPage(own);
  const { tabId, page: watched } = await openPage(server.url("/a"), own);
  const pressShortcut = () =>
    inWorker(
      `chrome.tabs.get(${tabId}).then((tab) => void chrome.commands.onCommand.dispatch("toggle-watch", tab))`,
      own,
    );
  const badge = expect.poll(() => page.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), tabId), {
    timeout: 30_000,
  });

  await pressShortcut();
  await badge.toBe("0");
  expect(await hasDebugger(tabId, own)).toBe(false);
  await expect(send({ command: "start", tabId, task: check("Tab"), settings: {} })).rejects.toThrow("Watch is on");

  await stopWorker();
  await watched.goto(server.url("/b"));
  await badge.toBe("1");
  expect(await send({ command: "listRuns" })).toMatchObject([{ kind: "watch", status: "running" }]);

  await pressShortcut();
  await badge.toBe("");
  expect(await send({ command: "listRuns" })).toMatchObject([{ kind: "watch", status: "ended" }]);
});

test("a Watch ends with its tab", async () => {
  const { client, tabId, page } = await openPage(onHtml("<button>A</button>"));
  const { id } = await client.send({ command: "start", tabId, task: { kind: "watch" }, settings: {} });
  await page.close();
  await expect
    .poll(async () => (await client.send({ command: "getRun", runId: id })).status, { timeout: 30_000 })
    .toBe("ended");
});
