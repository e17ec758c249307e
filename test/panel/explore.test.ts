import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { parseKeys } from "../../src/node/keys.ts";
import { openOffline, stepThrough, textOf } from "../report/offline.ts";
import { extensionPage } from "../run/worker.ts";
import { runIn } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { chooseFile, eventually, overlayText, panelBrowser, QUICK, savedBy } from "./open.ts";

const openPanel = panelBrowser();

test("Explore on the demo gives a finding with its keys, formula and snapshots, which outlive DevTools", async () => {
  const server = await startServer();
  const opened = await openPanel(server.url("demo/faulty/"), {
    introduced: false,
    settings: { disabled: QUICK.disabled },
  });
  const { panel } = opened;
  await panel.open("Settings");
  await panel.fill("Budget, in seconds", "150");
  await panel.fill("Test only", "#delivery, dialog");
  await panel.devtools.keyboard.press("Tab");
  await panel.press("Also run the rules of axe-core", "checkbox");
  await panel.press("Explore");
  await panel.sees("What Explore will do", "dialog");
  await panel.press("Start exploring");
  await panel.sees(/Exploring \d+ of [1-9]\d* controls/, ".status-bar");
  expect(await overlayText(opened)).toBeUndefined();
  await panel.sees(/Explore complete\. \d+ violation/, ".status-bar [role=status]");

  await panel.frame.locator("[aria-label^='Violations, serious: Dialog drops focus'] [role=option]").click();
  await panel.sees(/closed.*focus went to/, ".message");
  await panel.sees(/Enter.*Escape/s, ".keys");
  expect(await panel.text(".formula mark")).toMatch(/failed:.*focus/is);
  await panel.open("Evidence");
  await panel.sees(/Before.*After.*Focus\s+Nowhere/s, ".snapshots");
  const widths = await panel.frame.$$eval(".snapshot image", (pictures) =>
    Promise.all(
      pictures.map(async ({ href }) => (await createImageBitmap(await (await fetch(href.baseVal)).blob())).width),
    ),
  );
  expect(widths).toEqual([expect.toSatisfy((width) => width > 300), widths[0]]);

  await panel.open("Coverage");
  await panel.sees(/[1-9]\d* of \d+\s+controls exercised.*dialog-returns-focus.*Properties not triggered/s);
  await panel.devtools.close();
  const again = await opened.openDevTools();
  await again.sees("dialog-returns-focus", "[role=listbox]");
  await again.open("Timeline");
  await again.sees(/load.*Tab/s, "[role=listbox]");
});

test("the answer to the user's own write takes a run behind it, in a duplicate tab that is then closed", async () => {
  const server = await startServer({
    "/": `<main><h1>Shop</h1><input aria-label="Note"><button id="load">Open projects</button><div id="app"></div></main>
      <script>load.onclick = async () => { app.innerHTML = (await (await fetch("/list", { method: "POST" })).json()).html; };</script>`,
    "/list": (_, response) =>
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ html: "<button id='behind'>  </button>" })),
  });
  const { panel, page, client, extension } = await openPanel(server.url("/"), { settings: QUICK });
  await panel.control("button", "Explore").click({ count: 2, delay: 150 });
  await panel.sees(/What follows button "Open projects" is untested.*once yourself.*Allow an endpoint/s, ".banners");
  await panel.sees("Explore incomplete", ".status-bar");

  await page.bringToFront();
  await page.type("input", "Unsaved");
  await page.click("#load");
  await page.waitForSelector("#behind");
  await panel.press("Explore");
  await panel.press("Start exploring");
  await panel.sees(/Exploring.*In a duplicate tab/s, ".status-bar");
  await panel.sees("Explore complete", ".status-bar");
  const [{ result }] = await client.send({ command: "listRuns" });
  expect(result.findings).toContainEqual(expect.objectContaining({ property: "has-name" }));
  expect(server.writes()).toHaveLength(1);
  expect(await page.$eval("input", ({ value }) => value)).toBe("Unsaved");
  await eventually(() =>
    extension.browser.targets().filter((tab) => tab.type() === "page" && tab.url() === server.url("/")),
  ).toHaveLength(1);

  await page.goto("chrome://version");
  await panel.press("Explore");
  await panel.sees("does not let extensions work on its own pages", ".problem");
});

test("findings under zoom, spacing and forced colours are replayed, shared, read offline and re-checked", async () => {
  const pageWith = (style: string) => `<style>${style}</style><main><h1>Ferns</h1><h2>Clipped at its ending</h2>
    <p>Plants that arrive damaged are replaced if you tell us within a week of their delivery.</p><a href="#top">Top</a></main>`;
  const server = await startServer({
    "/": pageWith(`p { width: 700px } h2 { width: 21ch; overflow: hidden; white-space: nowrap; font: 14px monospace }
      a:focus { outline: none; box-shadow: 0 0 0 4px navy }`),
  });
  const opened = await openPanel(server.url("/"));
  const { panel, page } = opened;
  const properties = ["content-reflows", "focus-visible-in-forced-colors"];
  const rowOf = (id: string) => `::-p-xpath(//*[@role="group"][.//code="${id}"]/*[@role="option"])`;
  const choose = (id: string) => panel.frame.locator(rowOf(id)).click();
  const witness = parseKeys("Zoom400 TextSpacing ForcedColors Tab");
  await runIn(opened, { kind: "check", witness }, { conditions: undefined, screenshots: true });
  await panel.sees("Check complete", ".status-bar");
  const width = await page.evaluate("innerWidth");
  await choose("content-reflows");
  await panel.press("Replay");
  await panel.sees(/The finding still fails.*stays as it is/, ".status-bar");
  expect(await page.evaluate("innerWidth")).toBe(320);
  await panel.press("Done");
  await panel.control("button", "Explore").wait();
  await eventually(() => page.evaluate("innerWidth")).toBe(width);

  await panel.press("Export");
  const bundle = await savedBy(opened, () => panel.press("Save"));
  await chooseFile(opened, ".toolbar", bundle.file);
  await panel.sees("Imported 3 findings");
  async function recheck(id: string, mark: string) {
    await choose(id);
    await panel.sees(id, ".facts");
    await panel.press("Re-check");
    await panel.frame.locator("dialog [type=submit]").click();
    await panel.sees(mark, ".detail-head");
  }
  await recheck(properties[1], "Still fails");
  server.routes["/"] = pageWith("");
  for (const id of properties) await recheck(id, "Fixed");

  const offline = await openOffline(unzipSync(bundle.bytes)["index.html"]);
  await offline.page.locator(rowOf("content-reflows")).click();
  expect((await stepThrough(offline.page)).at(-1)).toMatch(/Zoom400\s+The fault shows here/);
  expect(await textOf(offline.page, ".snapshots")).toMatch(/Normal display.*At 400% zoom/s);
  expect(await offline.page.$$(".snapshot image")).toHaveLength(2);
  expect(offline.trouble).toEqual([]);
});

// Last, as it ends the test's own line to the worker.
test("a run that a worker restart interrupted can be resumed, and the next is compared with it", async () => {
  let isHeld = true;
  let icon = "  ";
  const server = await startServer({
    "/": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(
          `<!doctype html><html lang="en"><title>Shop</title><main ${isHeld ? "" : "id=ready"}><h1>Shop</h1><button>One</button><button>${icon}</button></main>`,
        ),
  });
  const { panel, page, extension } = await openPanel(server.url("/"), { settings: QUICK });
  const { stopWorker } = await extensionPage(extension);
  await page.bringToFront();
  await panel.open("Settings");
  await panel.fill("Before the first key, wait for", "#ready");
  await panel.press("Explore");
  await panel.sees("Exploring", ".status-bar");
  await stopWorker();
  await panel.sees("Explore interrupted", ".status-bar");
  isHeld = false;
  await panel.press("Resume");
  await panel.sees(/has-name.*Explore complete/s);
  icon = "Close";
  await panel.press("Explore");
  await panel.sees(/Since the previous run: 0 new.*[1-9] fixed.*Fixed.*has-name/s);
});
