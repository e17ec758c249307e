import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openPage, ownBrowser } from "../support/browser.ts";
import { openDevToolsPanel } from "../support/devtools.ts";
import { scratchFolder } from "../support/scratch.ts";
import { onHtml, startServer } from "../support/server.ts";
import { check, endless, hasDebugger, inWorker, pressIn, runKeys, until } from "./tab.ts";

const AUTOSAVING = `<input oninput="localStorage.draft = value; window.edited = true; setInterval(() => [fetch('/save', { method: 'POST' }), fetch('/tried')], 20)"><button>B</button>`;
const hasAsked = (server, path: string) => server.requests.some(({ url }) => url === path);

test("a page that loops for ever on a key ends the run with that cause, and is usable afterwards", async () => {
  const server = await startServer({ "/": `<button onclick="localStorage.draft = 1; for (;;);">Hang</button>` });
  const own = await ownBrowser();
  const tab = await openPage(server.url("/"), own);
  const { stats } = await runKeys(tab, check("Tab Enter Tab"), { budgetMs: 10_000 });
  expect(stats).toMatchObject({ stoppedBecause: "error", cause: expect.stringContaining("stopped responding") });
  expect(await hasDebugger(tab.tabId, own)).toBe(false);
  expect(await tab.page.evaluate("[location.pathname, localStorage.length]")).toEqual(["/", 0]);
});

test.each([
  ["loops for ever as it loads", "<script>for (;;);</script>", "stopped responding", 4_000],
  ["has a server that never answers", () => undefined, "server did not answer", 1_000],
  ["reloads in a loop", "<script>onload = () => location.reload()</script>", "keeps reloading"],
  ["raises alerts without end", `<button onfocus="for (;;) alert('Again')">A</button>`, "alerts without end"],
  ["is an HTTP error", (_, response) => response.writeHead(503).end("Later"), "HTTP 503 Service Unavailable"],
  ["wants a password", (_, response) => response.writeHead(401, { "www-authenticate": "Basic" }).end("No"), /401|AUTH/],
  ["redirects in a loop", (_, response) => response.writeHead(302, { location: "/" }).end(), "TOO_MANY_REDIRECTS"],
  ["drops the connection", (request) => request.socket.destroy(), "ERR_EMPTY_RESPONSE"],
  [
    "is a download",
    (_, response) => response.writeHead(200, { "content-type": "application/zip" }).end("x"),
    "a download",
  ],
])("a page that %s ends the run with that cause", async (_, route, cause, budgetMs = 60_000) => {
  const server = await startServer({ "/": route });
  const { result, tabId } = await pressIn(server.url("/"), "Tab Tab", { budgetMs });
  expect(result.stats).toMatchObject({ stoppedBecause: "error", cause: expect.stringMatching(cause) });
  expect(await hasDebugger(tabId)).toBe(false);
});

test("a page that starts a download as it loads is tested all the same", async () => {
  const server = await startServer({
    "/": `<button>A</button><script>onload = () => (location.href = "/file")</script>`,
    "/file": (_, response) => response.writeHead(200, { "content-disposition": "attachment" }).end("x"),
  });
  expect((await pressIn(server.url("/"), "Tab")).result.stats.stoppedBecause).toBe("complete");
});

test("a PDF is refused as one, and a page that embeds or links to one is tested without it", async () => {
  const pdf = await (await openPage(onHtml("Invoice"))).page.pdf();
  const server = await startServer({
    "/": `<a href="/invoice">Invoice</a><iframe title="Preview" src="/invoice"></iframe>`,
    "/invoice": (_, response) => response.writeHead(200, { "content-type": "application/pdf" }).end(pdf),
  });
  expect((await pressIn(server.url("/invoice"), "Tab")).result.stats.cause).toContain("it is a PDF");
  const { result } = await pressIn(server.url("/"), "Tab Enter Shift");
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(result.warnings.join()).toContain("A PDF in the page was not loaded");
});

test("the page has focus after each load while DevTools is open, and the run goes on when DevTools closes", async () => {
  const server = await startServer({
    "/": `<button onclick="next.focus()">A</button><a id="next" href="/" onfocus="fetch('/focused')">Again</a>`,
  });
  const own = await ownBrowser({ defaultViewport: null });
  const tab = await openPage(server.url("/"), own);
  const { devtools } = await openDevToolsPanel(tab.page, own.extensionId);
  await devtools.bringToFront();
  const focusings = () => server.requests.filter(({ url }) => url === "/focused").length;
  const stop = new AbortController();
  const running = runKeys(tab, check("Tab Enter Shift Enter ".repeat(1_000)), {}, { signal: stop.signal });
  await until(() => focusings() >= 3);
  await devtools.close();
  const before = focusings();
  await until(() => focusings() >= before + 3);
  stop.abort();
  expect((await running).stats.stoppedBecause).toBe("stopped");
});

test("a page whose picture never loads is tested all the same", async () => {
  const server = await startServer({ "/": `<button>A</button><img src="/never" alt="">`, "/never": () => undefined });
  expect((await pressIn(server.url("/"), "Tab")).result.stats.stoppedBecause).toBe("complete");
});

test.each([
  [
    "crashes",
    (page) => page.createCDPSession().then((session) => void session.send("Page.crash").catch(String)),
    "The page crashed.",
  ],
  ["is closed", (page) => page.close(), "The tab was closed."],
])("a tab that %s in mid-run ends it with that cause, and writes nothing", async (_, harm, cause) => {
  const server = await startServer({ "/": AUTOSAVING });
  const tab = await openPage(server.url("/"), await ownBrowser());
  tab.page.on("error", () => undefined);
  const running = runKeys(tab, endless("Tab a"));
  await until(() => hasAsked(server, "/tried"));
  await harm(tab.page);
  expect((await running).stats).toMatchObject({ stoppedBecause: "error", cause });
  expect(server.writes()).toEqual([]);
});

test("when the user cancels debugging, the page is still discarded before it can write", async () => {
  const server = await startServer({
    "/": `${AUTOSAVING}<script>onbeforeunload = (event) => window.edited && event.preventDefault()</script>`,
  });
  const tab = await openPage(server.url("/"));
  const running = runKeys(tab, endless("Tab a"));
  await until(() => hasAsked(server, "/tried"));
  // A headless browser has no banner, so this does what its Cancel button does.
  await inWorker(`chrome.debugger.detach({ tabId: ${tab.tabId} })
    .then(() => chrome.debugger.onDetach.dispatch({ tabId: ${tab.tabId} }, "canceled_by_user"))`);
  expect((await running).stats).toMatchObject({
    stoppedBecause: "stopped",
    cause: expect.stringContaining("cancelled"),
  });
  await tab.page.waitForFunction("!window.edited");
  expect(await tab.page.evaluate("localStorage.length")).toBe(0);
  expect(server.writes()).toEqual([]);
});

test("refuses the browser's pages, the store and a tab that is held, with the reason", async () => {
  const server = await startServer({ "/": "<button>A</button>" });
  const tab = await openPage("chrome://version");
  const start = (url?: string) =>
    tab.client.send({ command: "start", tabId: tab.tabId, url, task: endless(), settings: {} });
  await expect(start()).rejects.toThrow("its own pages");
  await expect(start("https://chromewebstore.google.com/")).rejects.toThrow("extension store");
  await expect(start("no url")).rejects.toThrow("is not a URL");

  const [first, second] = await Promise.allSettled([start(server.url("/")), start(server.url("/"))]);
  expect(second.reason.message).toContain("Another run holds this tab");
  await until(() => hasAsked(server, "/"));
  await tab.client.send({ command: "stop", runId: first.value.id });
  expect((await runKeys(tab, check("Tab"))).stats.stoppedBecause).toBe("complete");
});

test("guards a page under a strict CSP with Trusted Types", async () => {
  const server = await startServer({
    "/": (_, response) =>
      response
        .writeHead(200, {
          "content-type": "text/html",
          "content-security-policy": "default-src 'self'; script-src 'nonce-n'; require-trusted-types-for 'script'",
        })
        .end(
          `<!doctype html><button>Save</button><script nonce="n">onclick = () => navigator.sendBeacon("/save")</script>`,
        ),
  });
  const { result } = await pressIn(server.url("/"), "Tab Enter Shift");
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(result.blocked.map(({ endpoint }) => endpoint)).toEqual([server.url("/save")]);
});

test("drives a local file whose path has a space", async () => {
  const file = path.join(scratchFolder(), "page.html");
  writeFileSync(file, `<!doctype html><button onclick="localStorage.pressed = 1">A</button>`);
  const { result, page } = await pressIn(`${pathToFileURL(file).href}#top`, "Tab Enter");
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(await page.evaluate("localStorage.length")).toBe(0);
});

test("a page cannot reach the worker, and neither can a script in its process", async () => {
  const server = await startServer({
    "/": `<button onclick="fetch('/globals?' + Object.getOwnPropertyNames(window).filter((name) => /^tabwitness[0-9a-f]{32}/.test(name)))">A</button>`,
  });
  const { tabId, page } = await pressIn(server.url("/"), "Tab Enter Shift");
  await expect.poll(() => hasAsked(server, "/globals?")).toBe(true);
  expect(await page.evaluate("typeof chrome.runtime")).toBe("undefined");
  const [{ result }] =
    await inWorker(`chrome.scripting.executeScript({ target: { tabId: ${tabId} }, func: () => new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: "client" });
    port.onMessage.addListener(() => resolve("answered"));
    port.onDisconnect.addListener(() => resolve("refused"));
    port.postMessage({ id: 1, command: { command: "listRuns" } });
  }) })`);
  expect(result).toBe("refused");
});

test.each([
  ["as the page loads", "addFrame()"],
  ["when a field gets focus", `addEventListener("focusin", addFrame, { once: true })`],
])("says so when another extension adds a frame %s, which ends all debugging", async (_, when) => {
  const folder = path.join(scratchFolder(), "other");
  mkdirSync(folder);
  const manifest = {
    manifest_version: 3,
    name: "Other",
    version: "1",
    content_scripts: [{ matches: ["http://127.0.0.1/*"], js: ["content.js"] }],
    web_accessible_resources: [{ resources: ["frame.html"], matches: ["<all_urls>"] }],
  };
  writeFileSync(path.join(folder, "manifest.json"), JSON.stringify(manifest));
  writeFileSync(path.join(folder, "frame.html"), "<button>Fill</button>");
  writeFileSync(
    path.join(folder, "content.js"),
    `function addFrame() {
      const host = document.createElement("div");
      host.attachShadow({ mode: "closed" }).innerHTML = '<iframe src="' + chrome.runtime.getURL("frame.html") + '"></iframe>';
      document.body.append(host);
    }
    ${when}`,
  );
  const own = await ownBrowser();
  await own.browser.installExtension(folder);
  const server = await startServer({ "/": AUTOSAVING });
  const tab = await openPage(server.url("/"), own);
  const { stats } = await runKeys(tab, check(`Tab a ${"Shift ".repeat(100)}`));
  expect(stats).toMatchObject({ stoppedBecause: "error", cause: expect.stringContaining("Another extension") });
  expect(server.writes()).toEqual([]);
});
