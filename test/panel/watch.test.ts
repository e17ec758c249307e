import { expect, test } from "vitest";
import { EMPTY_BASELINE, printBaseline, withIgnore } from "../../src/core/findings/gate/baseline.ts";
import { inWorker } from "../browser/tab.ts";
import { userOf } from "../support/panel-user.ts";
import { startServer } from "../support/server.ts";
import { eventually, overlayText, panelBrowser } from "./open.ts";

const openPanel = panelBrowser();

const pageWith = (onClose: string) => `
  <a href="#top">Home</a> <button id="edit">Edit address</button>
  <div role="dialog" aria-modal="true" aria-label="Address" hidden><button id="done">Done</button></div>
  <script>
    const dialog = document.querySelector("[role=dialog]");
    edit.onclick = () => { dialog.hidden = false; done.focus(); };
    const shut = () => { dialog.hidden = true; ${onClose} };
    done.onclick = shut;
    dialog.onkeydown = ({ key }) => key === "Escape" && shut();
  </script>`;

/** Presses a key as a person who waits to hear the result. */
async function pressAndHear(opened, key: string, speech: string) {
  await opened.page.keyboard.press(key);
  await eventually(() => overlayText(opened)).toContain(speech);
}

async function watchTheFault(opened) {
  const { client } = opened;
  const [watch] = await client.send({ command: "listRuns" });
  await eventually(() => client.send({ command: "getTimeline", runId: watch.id })).not.toEqual([]);
  await opened.page.bringToFront();
  await pressAndHear(opened, "Tab", "Home");
  await pressAndHear(opened, "Tab", "Edit address");
  await pressAndHear(opened, "Enter", "Done");
  await opened.page.keyboard.press("Escape");
}

test("a fault that Watch saw is ignored, confirmed, replayed, stepped through, and re-checked once fixed", async () => {
  const server = await startServer({ "/": pageWith("") });
  const opened = await openPanel(server.url("/"));
  const { page } = opened;
  let { panel } = opened;
  await panel.press("Watch", "switch");
  await panel.sees("Nothing found so far");
  await watchTheFault(opened);
  await panel.sees("Confirmed in place");
  await panel.sees("Watch found:", ".status-bar [role=status]");

  const badge = () => inWorker(`chrome.action.getBadgeText({ tabId: ${opened.tabId} })`, opened.extension);
  await eventually(badge).toBe("1");
  await panel.press("Ignore…");
  await panel.fill("Reason", "Until the redesign");
  await panel.press("Ignore");
  await panel.sees("Ignored 1", "[role=listbox]");
  await eventually(badge).toBe("0");
  await panel.press("Stop ignoring");
  await eventually(badge).toBe("1");

  await panel.press("Highlight in the page");
  await panel.sees('Outlined button "Edit address". It leads to dialog "Address"');
  await eventually(() => overlayText(opened)).toContain('Leads to dialog "Address"');

  await panel.press("Confirm");
  await panel.sees(/Violations 1.*Still fails/s, "[role=listbox]");
  await panel.sees("happened again from a fresh load");

  await panel.press("Replay");
  await eventually(() => overlayText(opened)).toContain("Edit address");
  await panel.sees(/The finding still fails.*stays as it is, guarded/, ".status-bar");
  await page.evaluate("void fetch('/save', { method: 'POST' })");
  await panel.press("Done");
  await eventually(() => overlayText(opened)).toBeUndefined();
  expect(server.writes()).toEqual([]);

  await panel.press("Step through");
  for (const key of ["Tab", "Tab", "Enter"]) await panel.press(`Next: ${key}`);
  await panel.sees(/Next: Escape.*Enter: .*Done/s);
  expect(await page.evaluate("document.activeElement.id")).toBe("done");
  expect(await panel.text("[role=listbox]")).toContain("Still fails");
  await panel.devtools.close();
  panel = await opened.openDevTools();
  await panel.press("Next: Escape");
  await panel.press("Done");

  server.routes["/"] = "<h1>Down for maintenance</h1><a href='#top'>Status</a>";
  await panel.press("Re-check");
  await panel.sees("It could not be reached at step");
  server.routes["/"] = (_, response) => response.writeHead(503).end();
  await panel.press("Re-check");
  await panel.sees(/The replay did not finish.*503/, ".problem");

  // The tab now shows the browser's own error page.
  server.routes["/"] = pageWith("edit.focus()");
  await panel.press("Re-check");
  await panel.sees("could not be asked", "dialog");
  await panel.frame.locator("dialog [type=submit]").click();
  await panel.sees("The finding no longer fails.", ".status-bar");
  await panel.sees(/^Fixed 1/, "[role=listbox]");
  await panel.open("Runs");
  await panel.sees("No violations, 1 fixed", ".runs");
});

test("the popup turns Watch on with DevTools closed, and the page then flags a fault where it happens", async () => {
  const server = await startServer({ "/": pageWith("") });
  const opened = await openPanel(server.url("/"));
  const { page, panel, extension } = opened;
  await panel.devtools.close();

  async function openPopup() {
    const worker = await (
      await extension.browser.waitForTarget((target) => target.type() === "service_worker")
    ).worker();
    await page.bringToFront();
    await worker.evaluate("chrome.action.openPopup()");
    const popup = await (
      await extension.browser.waitForTarget((target) => target.url().endsWith("/popup.html"))
    ).asPage();
    return { ...userOf(popup.mainFrame()), close: () => popup.close() };
  }

  const first = await openPopup();
  await first.sees("K turns Watch on and off");
  await first.press("Watch", "switch");
  await first.sees(/Watching this tab.\s+No violations./);
  await first.close();
  await watchTheFault(opened);
  await eventually(() => overlayText(opened)).toMatch(/^1 2 Dialog drops focus/);

  const second = await openPopup();
  await second.sees(/1 violation.*Dialog drops focus/s);
  const [{ result }] = await opened.client.send({ command: "listRuns" });
  const baseline = printBaseline(withIgnore(EMPTY_BASELINE, result.findings[0], "Until the redesign"));
  await inWorker(`chrome.storage.local.set(${JSON.stringify({ [`baseline:${server.origin}`]: baseline })})`, extension);
  expect(await second.sees("No violations, 1 ignored.")).not.toContain("Dialog drops focus");
  await second.press("Watch", "switch");
  await eventually(() => overlayText(opened)).toBeUndefined();
});
