import { expect, test } from "vitest";
import { endless, until } from "../browser/tab.ts";
import { openPage, ownBrowser } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { extensionPage } from "./worker.ts";

test("a run whose worker is stopped writes nothing, frees its tab, and is kept as interrupted", async () => {
  const server = await startServer({
    "/": `<input oninput="window.edited = localStorage.draft = value; setInterval(() => fetch('/save', { method: 'POST' }).catch(() => fetch('/failed')), 20)"><button>B</button>`,
  });
  const own = await ownBrowser();
  const { send, stopWorker, page } = await extensionPage(own);
  const tab = await openPage(server.url("/"), own);
  const { id } = await send({ command: "start", tabId: tab.tabId, task: endless("Tab a"), settings: {} });
  await until(() => server.requests.some(({ url }) => url === "/failed"));
  await stopWorker();

  await tab.page.waitForFunction("!window.edited", { polling: 50 });
  expect(await send({ command: "getRun", runId: id })).toMatchObject({ status: "interrupted" });
  expect(await tab.page.evaluate("localStorage.length")).toBe(0);
  expect(server.writes()).toEqual([]);
});
