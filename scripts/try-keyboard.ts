/**
 * Checks in a browser with a window that a keyboard user who starts a run can go on working in the panel. The
 * keys come from the X server, since those of the DevTools protocol reach their target wherever focus is.
 * Needs Xvfb and xdotool.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { launchBrowser } from "../src/node/launch.ts";
import { listenLocally } from "../src/node/static-server.ts";
import { openDevToolsPanel } from "../test/support/devtools.ts";
import { userOf } from "../test/support/panel-user.ts";

const PAGE = `<!doctype html><html lang="en"><title>Test</title><main><h1>Cart</h1>
  <input aria-label="Note"><button onclick="this.remove()">Remove</button><a href="#top">Top</a>
  <button onclick="terms.showModal()">Terms</button>
  <dialog id="terms" aria-label="Terms" style="transition: all 1s allow-discrete"><button onclick="terms.close()">Close</button></dialog></main>`;
/** Time for a key to go from the X server to the panel. */
const KEY_MS = 500;

const site = await listenLocally(async (_, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(PAGE),
);
const { browser, extensionId } = await launchBrowser({
  headless: false,
  networkEnabled: false,
  defaultViewport: null,
  args: ["--window-size=1280,900", "--window-position=0,0"],
});
try {
  const page = await browser.newPage();
  await page.goto(site.origin);
  const { frame, dock } = await openDevToolsPanel(page, extensionId);
  const panel = userOf(frame);
  await dock("bottom", 330);

  async function xdotool(...words: string[]): Promise<void> {
    execFileSync("xdotool", words);
    await new Promise((resolve) => setTimeout(resolve, KEY_MS));
  }
  const focused = (): Promise<string | undefined> =>
    frame.evaluate(() => (document.hasFocus() ? document.activeElement?.textContent?.trim() : "outside the panel"));
  async function tabTo(name: string, key = "Tab"): Promise<void> {
    for (let presses = 0; presses < 30 && (await focused()) !== name; presses++) await xdotool("key", key);
    assert.equal(await focused(), name);
  }

  // A click on the panel's status bar gives it the window's focus.
  await xdotool("mousemove", "640", "885", "click", "1");
  await tabTo("Explore", "shift+Tab");
  await xdotool("key", "Return");
  await tabTo("Start exploring");
  await frame.evaluate("addEventListener('blur', () => { globalThis.lostAt = Date.now(); })");
  await frame.evaluate("globalThis.absences = []; addEventListener('focus', () => absences.push(Date.now() - lostAt))");
  await xdotool("key", "Return");
  await panel.sees("Explore complete", ".status-bar");
  const absences = (await frame.evaluate("absences")) as number[];
  console.log(`Focus was away for ${absences.join(", ")} ms.`);
  assert.ok(absences.length > 0, "The run never took focus away, so this shows nothing.");
  assert.equal(await focused(), "Explore");
  await xdotool("key", "Tab");
  assert.equal(await focused(), "Watch");
  console.log("After Explore, focus is where it was, and Tab goes on from there.");

  await tabTo("Replay");
  await xdotool("key", "Return");
  await panel.sees("until you press Done", ".status-bar");
  await xdotool("key", "Tab");
  assert.equal(await focused(), "Done");
  await xdotool("key", "Return");
  await panel.sees("Step through");
  console.log("A replay waits for Done, which the keyboard reaches.");

  await tabTo("Explore", "shift+Tab");
  await xdotool("key", "Return");
  await panel.sees("Exploring", ".status-bar");
  // Well into the panel, and then to and fro, so that the keys themselves never leave it.
  let pressed = 0;
  for (; (await panel.text(".status-bar")).includes("Exploring"); pressed++)
    await xdotool("key", pressed < 2 || pressed % 2 ? "Tab" : "shift+Tab");
  // A key in the moment before focus is back reaches the page, and so stops the run.
  const [end] = /Explore complete|Resume/.exec(await panel.sees(/Explore complete|Resume/)) ?? [];
  assert.notEqual(await focused(), "outside the panel");
  console.log(`After ${pressed} Tabs during a run, focus is still in the panel, which says "${end}".`);
} finally {
  await browser.close();
  await site.close();
}
