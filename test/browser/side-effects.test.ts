import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { openPage, ownBrowser } from "../support/browser.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { check, endless, hasDebugger, inWorker, pressIn, runKeys, until } from "./tab.ts";

const asked = (server, path: string) => server.requests.filter(({ url }) => url.startsWith(path)).map(({ url }) => url);

/** A run that is still pressing keys. */
async function underWay(server, first = "", settings = {}) {
  server.routes["/"] += `<script>addEventListener("keyup", () => fetch("/pressed"), { once: true })</script>`;
  const tab = await openPage(server.url("/"));
  const running = runKeys(tab, endless(first), settings);
  await until(() => asked(server, "/pressed").length > 0);
  return { ...tab, running };
}

test("types real keys, in a frame of another site too", async () => {
  const server = await startServer({ "/frame": `<input onchange="fetch('/typed?' + encodeURIComponent(value))">` });
  server.routes["/"] = `<button>First</button><iframe src="${server.otherOrigin}/frame"></iframe>`;
  await pressIn(server.url("/"), `Tab Tab "Aé +!x" backspace Enter`);
  await expect.poll(() => asked(server, "/typed")).toEqual([`/typed?${encodeURIComponent("Aé +!")}`]);
});

test("loads afresh when only the hash differs, from the top, and adds nothing to the history", async () => {
  const server = await startServer({
    "/": `<button style="margin-top: 3000px">Far</button><script>window.born = Math.random()</script>`,
  });
  for (const start of ["/", "/#/view"]) {
    const tab = await openPage(server.url(start));
    const [born, length] = await tab.page.evaluate("[born, history.length]");
    const result = await runKeys(tab, check("Tab"));
    expect(result.finalUrl).toBe(server.url(start));
    await tab.page.waitForFunction(`document.readyState === "complete"`);
    expect(await tab.page.evaluate(`[born === ${born}, history.length, scrollY]`)).toEqual([false, length, 0]);
  }
  expect(asked(server, "/").filter((url) => url === "/")).toHaveLength(6);
});

test("stays on the start origin, by link and by redirect, unless another is listed", async () => {
  const server = await startServer({ "/away": "Away" });
  server.routes["/bounce"] = (_, response) => response.writeHead(302, { location: `${server.otherOrigin}/away` }).end();
  server.routes["/"] = `<a href="${server.otherOrigin}/away">Link</a><a href="/bounce">Redirect</a>`;
  const { result } = await pressIn(server.url("/"), `Tab Enter Tab Enter ${"Shift ".repeat(10)}`);
  expect(result.stats.stoppedBecause).toBe("complete");
  expect([asked(server, "/bounce"), asked(server, "/away")]).toEqual([["/bounce"], []]);

  await pressIn(server.url("/"), "Tab Enter Shift", { origins: [server.otherOrigin] });
  expect(asked(server, "/away")).toEqual(["/away"]);
});

test("a frame of another site cannot take the tab away", async () => {
  const server = await startServer({ "/frame": `<a href="/away" target="_top" rel="noreferrer">Offer</a>` });
  server.routes["/"] = `<iframe src="${server.otherOrigin}/frame"></iframe>`;
  const { result, page } = await pressIn(server.url("/"), `Tab Enter ${"Shift ".repeat(10)}`);
  expect(result.stats.stoppedBecause).toBe("complete");
  expect([page.url(), asked(server, "/away")]).toEqual([server.url("/"), []]);
});

test("lets a router that uses the Navigation API change the view", async () => {
  const server = await startServer({
    "/": `<form method="post" action="/next"><button>Next</button></form><script>
      navigation.addEventListener("navigate", (event) => event.formData && event.intercept({ handler: () => fetch("/routed") }));
    </script>`,
  });
  const { result } = await pressIn(server.url("/"), "Tab Enter Shift Shift");
  await expect.poll(() => asked(server, "/routed")).toHaveLength(1);
  expect(result.blocked).toEqual([]);
});

test("dismisses alerts, refuses a confirm, and gets past a file chooser and a beforeunload prompt", async () => {
  const server = await startServer({
    "/": `<button onclick="alert('Hi'); answers = [confirm('Delete?'), prompt('Name?')]">Ask</button>
      <input type="file" oncancel="fetch('/cancelled?' + answers)"><script>onbeforeunload = (event) => event.preventDefault()</script>`,
  });
  const tab = await openPage(server.url("/"));
  await tab.page.mouse.click(600, 400);
  const result = await runKeys(tab, check(`Tab Enter Tab Enter ${"Shift ".repeat(20)}`));
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(result.warnings).toEqual([]);
  expect(asked(server, "/cancelled")).toEqual(["/cancelled?false,"]);
});

test("opens no window, downloads nothing, prints nothing and leaves the clipboard alone", async () => {
  const downloads = scratchFolder();
  const own = await ownBrowser({ downloadBehavior: { policy: "allow", downloadPath: downloads } });
  const server = await startServer({
    "/": `<button onclick="window.open('/popup')">Open</button>
      <a href="/popup" target="_blank">New tab</a>
      <button onclick="Object.assign(document.createElement('a'), { href: '/popup', target: '_blank' }).click()">Detached</button>
      <button onclick="Object.assign(document.createElement('a'), { href: '/escaped', target: '_blank' }).dispatchEvent(new MouseEvent('click'))">Unseen</button>
      <a href="/popup" download="a.html">Download</a>
      <a href="/export">Export</a>
      <a href="/archive">Archive</a>
      <button onclick="Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['x'])), download: 'b' }).click()">Blob</button>
      <a href="mailto:someone@example.test">Mail</a>
      <button onclick="print()">Print</button>
      <button onclick="navigator.clipboard.writeText('theirs').then(() => fetch('/copied'))">Copy</button>
      <script>onbeforeprint = () => fetch("/printed")</script>`,
    "/escaped": "Escaped",
    "/export": (_, response) => response.writeHead(200, { "content-disposition": "attachment" }).end("x"),
    "/archive": (_, response) => response.writeHead(200, { "content-type": "application/zip" }).end("x"),
  });
  await own.browser
    .defaultBrowserContext()
    .overridePermissions(server.origin, ["clipboard-read", "clipboard-sanitized-write"]);
  const tab = await openPage(server.url("/"), own);
  await tab.page.evaluate("navigator.clipboard.writeText('mine')");
  const tabCount = () => inWorker("chrome.tabs.query({}).then((tabs) => tabs.length)", own);
  const before = await tabCount();

  const result = await runKeys(tab, check("Tab Enter Shift Shift ".repeat(11)));
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(result.warnings).toEqual([]);
  expect(await tabCount()).toBe(before);
  expect(readdirSync(downloads)).toEqual([]);
  expect(["/popup", "/printed", "/copied"].map((path) => asked(server, path).length)).toEqual([0, 0, 1]);
  await tab.page.bringToFront();
  expect(await tab.page.evaluate("navigator.clipboard.readText()")).toBe("mine");
});

test("keeps the draft that the user's own document saves as the run reloads it", async () => {
  const server = await startServer({
    "/": `<input><script>onpagehide = () => (localStorage.draft = document.querySelector("input").value)</script>`,
  });
  const tab = await openPage(server.url("/"));
  await tab.page.type("input", "mine");
  await runKeys(tab, check(`Tab "theirs"`));
  expect(await tab.page.evaluate("localStorage.draft")).toBe("mine");
});

test("keeps what another tab stored meanwhile", async () => {
  const server = await startServer({
    "/": `<button onclick="localStorage.ours = 1">Change</button>`,
    "/other": "",
  });
  const other = await openPage(server.url("/other"));
  const { client, tabId, running } = await underWay(server, "Tab Enter");
  await other.page.evaluate("localStorage.theirs = 1");
  const { id } = (await client.send({ command: "listRuns" })).find((run) => run.tabId === tabId);
  await client.send({ command: "stop", runId: id });
  await running;
  await expect.poll(() => other.page.evaluate("({ ...localStorage })")).toEqual({ theirs: "1" });
});

test.each([
  ["key", (page) => page.keyboard.press("x")],
  ["click", (page) => page.mouse.click(300, 300)],
])("stops on the user's own %s", async (_, act) => {
  const { page, tabId, running } = await underWay(await startServer({ "/": "<button>A</button><button>B</button>" }));
  await act(page);
  expect((await running).stats).toMatchObject({
    stoppedBecause: "stopped",
    cause: "You pressed a key or clicked in the page.",
  });
  expect(await hasDebugger(tabId)).toBe(false);
});

test("goes on through a lone modifier and the page's own fake input, until the Stop shortcut", async () => {
  const server = await startServer({
    "/": `<button>A</button><button>B</button><script>
      let since;
      addEventListener("keydown", (event) => {
        if (!event.isTrusted) return;
        dispatchEvent(new KeyboardEvent("keydown", { key: "x" }));
        dispatchEvent(new PointerEvent("pointerdown"));
        if (event.key === "Control") since = 0;
        if (++since === 5) fetch("/went-on");
      });</script>`,
  });
  const { page, running } = await underWay(server);
  await page.keyboard.press("Control");
  await until(() => asked(server, "/went-on").length > 0);
  await inWorker(`chrome.commands.onCommand.dispatch("stop-run")`);
  expect((await running).stats).toMatchObject({ stoppedBecause: "stopped", cause: "Stopped on request." });
});

test("stops when the user goes to another page, and takes them there", async () => {
  const server = await startServer({ "/": "<button>A</button><button>B</button>", "/elsewhere": "Elsewhere" });
  const { page, running } = await underWay(server);
  await (await page.createCDPSession()).send("Page.navigate", { url: `${server.otherOrigin}/elsewhere` });
  expect((await running).stats.stoppedBecause).toBe("stopped");
  await expect.poll(() => page.url(), { timeout: 30_000 }).toBe(`${server.otherOrigin}/elsewhere`);
});

test("a document that had keys does not come back from the back/forward cache with its held-back write", async () => {
  const server = await startServer({
    "/": `<input oninput="setInterval(() => fetch('/save', { method: 'POST' }), 20)"><a href="/next">Next</a>
      <script>window.born = Math.random(); oninput = () => (window.edited = true)</script>`,
    "/next": "<button>B</button>",
  });
  const tab = await openPage(server.url("/"));
  const witness = [...check("Tab a Tab Enter Shift").witness, { back: true }, { key: "Tab" }];
  expect((await runKeys(tab, { kind: "check", witness })).stats.stoppedBecause).toBe("complete");

  await runKeys(tab, check("Tab a Tab Enter Shift"), { fromHere: true });
  await tab.page.evaluate("history.back()");
  await tab.page.waitForFunction("window.born && !window.edited");
  expect(server.writes()).toEqual([]);
});
