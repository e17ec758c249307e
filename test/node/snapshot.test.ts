import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { emptyResult } from "../../src/core/findings/result.ts";
import { withPatterns } from "../../src/core/report/keyboard-snapshot.ts";
import { snapshotText } from "../../src/node/snapshot.ts";
import { tabwitness } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

test.each([
  ["Cart (1,204), page 3 of 12", "Cart (#), page # of #"],
  ["Thursday, December 31st, 2026 at 7:05 PM", "<date> at <time>"],
  ["1 Jan 2027, 2027-01-01T00:00:00Z, 1/2/2027, March 2027", "<date>, <date>, <date>, <date>"],
  ["a minute ago, 2 hours, 5 minutes ago, just now, yesterday", "<time>, <time>, <time>, <time>"],
  ["  now, link", "  <time>, link"],
  ["/orders/0b7e4f6a-1c2d-4e5f-8a9b-0c1d2e3f4a5b/commit/3fa9c1e", "/orders/<id>/commit/<id>"],
  ["Buy now, you may, Sunday market, defaced, 2 decks", "Buy now, you may, Sunday market, defaced, # decks"],
  ["two\nlines \u001b[0m", "two lines \ufffd[#m"],
])("patterns stand in for what changes by itself in %j", (text, expected) => {
  expect(withPatterns(text)).toBe(expected);
});

test("a run that was cut short, or whose page did not wholly load, gives no snapshot", () => {
  const keyboardSnapshot = { title: "", speech: "", lines: [], isClosed: false, controls: [] };
  const result = { ...emptyResult("page.html"), keyboardSnapshot };
  expect(snapshotText(result)).toContain("Tab order");
  for (const stats of [{ stoppedBecause: "budget" }, { stoppedBecause: "stopped" }, { partlyLoaded: true }]) {
    expect(() => snapshotText({ ...result, stats: { ...result.stats, ...stats } })).toThrow("No snapshot");
  }
});

test("a list's rows are written once, however many there are", () => {
  const textFor = (rows: number) => {
    const list = Array.from({ length: rows }, (_, i) => [`Select user${i}, checkbox`, `user${i}, link`]);
    const lines = ["Add, link", ...list.flat(), "Select user9, checkbox"];
    const keyboardSnapshot = { title: "", speech: "", lines, isClosed: false, controls: [] };
    return snapshotText({ ...emptyResult("page.html"), keyboardSnapshot });
  };
  expect(textFor(2)).toContain(
    "  Add, link\n  Select user#, checkbox (several)\n  user#, link (several)\n  Select user#, checkbox\n  (end",
  );
  expect(textFor(13)).toBe(textFor(2));
});

let loads = 0;
const page = (saved: string) => () =>
  `<title>Orders</title><main>
  <p role="status" id="status"></p>
  <a href="/orders/${crypto.randomUUID()}?at=${Date.now()}">Order of ${new Date().toISOString()}, ${++loads % 2 ? "now" : "1 minute ago"}</a>
  ${"<a href=/more>More</a> ".repeat(2 + Math.floor(Math.random() * 3))}
  <a href="/me" class="private">Ada Lovelace</a>
  <button onclick="edit.showModal()">Edit</button>
  <dialog id="edit" aria-label="Address"><input aria-label="Street"><button>Close</button></dialog>
  <button aria-expanded="false" onclick="this.ariaExpanded = !(help.hidden = !help.hidden)">Help</button>
  <p id="help" hidden><a href="/faq">Questions</a></p>
  <label><input type="radio" name="size" checked> Small</label><label><input type="radio" name="size"> Large</label>
  <button onclick="setTimeout(() => { ${saved} }, 300)">Save</button></main>`;

test("snapshot writes a file, finds it unchanged, shows a difference, and keeps the file when it is cut short", async () => {
  let html = page("document.getElementById('status').textContent = 'Saved ' + Date.now() % 1000 + ' rows'");
  const server = await startServer({
    "/": (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html>${html()}`),
  });
  const cwd = scratchFolder();
  const file = path.join(cwd, "orders.txt");
  const snapshot = (...flags) =>
    tabwitness(["snapshot", server.origin, "--file", "orders.txt", "--redact", ".private", ...flags], { cwd });

  expect(await snapshot()).toMatchObject({ code: 2, stderr: expect.stringContaining("--update") });
  expect(existsSync(file)).toBe(false);
  writeFileSync(file, "My notes");
  expect(await snapshot("--update")).toMatchObject({ code: 2, stderr: expect.stringContaining("not a keyboard") });
  writeFileSync(file, "");

  expect(await snapshot("--update")).toMatchObject({ code: 0 });
  const text = readFileSync(file, "utf8");
  expect(text).toMatchInlineSnapshot(`
    "Keyboard snapshot by Tabwitness. Speech is simulated. #, <date>, <time> and <id> stand for any value.

    Title: Orders
    Focus begins on: the page body

    Tab order
      Order of <date>, <time>, link
      More, link (several)
      [redacted], link
      Edit, button
      Help, button, collapsed
      Small, radio button, checked, # of #
      Save, button
      (end of the page)

    Keys
      Order of <date>, <time>, link
        Enter: goes to /orders/REDACTED
      Edit, button
        Enter: opens the dialog "Address"; focus moves to Street, text field
          then Tab: focus moves to Close, button
          then Tab: focus moves to Street, text field
          then Escape: closes the dialog "Address"; focus moves to Edit, button
      Help, button, collapsed
        Enter: adds Tab stops; becomes Help, button, expanded
          then Enter: removes Tab stops; becomes Help, button, collapsed
        Space: adds Tab stops; becomes Help, button, expanded
          then Space: removes Tab stops; becomes Help, button, collapsed
      Small, radio button, checked, # of #
        ArrowDown: focus moves to Large, radio button, checked, # of #
      Save, button
        Enter: announces "Saved # rows"
    "
  `);

  const asOnWindows = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  writeFileSync(file, asOnWindows);
  expect(await snapshot()).toMatchObject({ code: 0 });

  html = page("");
  const { code, stdout } = await snapshot();
  expect([code, ...stdout.split("\n").filter((line) => /^[-+] /.test(line))]).toEqual([
    1,
    '-    Enter: announces "Saved # rows"',
    "+    Enter: focus stays, and nothing is said",
  ]);
  expect(await snapshot("--update", "--budget", "100ms")).toMatchObject({ code: 2 });
  expect(readFileSync(file, "utf8")).toBe(asOnWindows);
});
