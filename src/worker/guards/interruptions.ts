/** Boxes and windows that would take the keys away from the page, or wait for a person. */

import browser, { type Tabs } from "webextension-polyfill";
import { RunEnd } from "../../engine/driver/run-end.ts";
import { becomesTrue, noteGone } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { Targets } from "../cdp/targets.ts";
import { clipped, type EffectLog } from "./effect-log.ts";

/** A form may raise one alert for each of its fields. This many, with no input between them, never end. */
const MAX_UNASKED_DIALOGS = 50;
/** The page's word that it opens a window and the browser's word of a new tab come within this time of each other. */
const WINDOW_WAIT_MS = 2_000;

/** Returns the function to call on each input. */
export function dismissDialogs(
  session: DebuggerSession,
  targets: Targets,
  log: EffectLog,
  end: (reason: RunEnd) => void,
): () => void {
  let unasked = 0;
  session.on("Page.javascriptDialogOpening", ({ type, message }, sessionId) => {
    log.add({ kind: "browser-dialog", message: clipped(message) });
    // Leaving is judged by the guard on the network. Anything else is refused, as a `confirm` may be about to delete.
    void session.tell("Page.handleJavaScriptDialog", { accept: type === "beforeunload" }, sessionId);
    if (++unasked > MAX_UNASKED_DIALOGS) end(new RunEnd("error", "The page raises alerts without end."));
  });
  targets.onEach(({ kind, sessionId }) =>
    kind === "page"
      ? [session.send("Page.setInterceptFileChooserDialog", { enabled: true, cancel: true }, sessionId)]
      : [],
  );
  session.on("Page.fileChooserOpened", () => log.add({ kind: "file-chooser" }));
  return () => {
    unasked = 0;
  };
}

/** Closes windows that got past the guard in the page. Returns the function that waits for those under way. */
export function closeOpenedWindows(session: DebuggerSession, log: EffectLog): () => Promise<unknown> {
  /** A tab that the user opens also names ours as its opener, so a tab is closed only if the page opened one too. */
  const opening = new Set<{ url: string }>();
  const closing: Promise<unknown>[] = [];
  session.on("Page.windowOpen", ({ url }) => {
    log.add({ kind: "window" });
    const opened = { url };
    opening.add(opened);
    setTimeout(() => opening.delete(opened), WINDOW_WAIT_MS);
  });

  async function closeIfOurs({ id, openerTabId, pendingUrl, url }: Tabs.Tab): Promise<void> {
    const claim = (): boolean =>
      [...opening].some(
        (opened) => (openerTabId === session.tabId || opened.url === (pendingUrl ?? url)) && opening.delete(opened),
      );
    if (id !== undefined && (await becomesTrue(claim, WINDOW_WAIT_MS))) await browser.tabs.remove(id).catch(noteGone);
  }
  const onCreated = (tab: Tabs.Tab): void => {
    const closed = closeIfOurs(tab);
    if (tab.openerTabId === session.tabId) closing.push(closed);
  };
  browser.tabs.onCreated.addListener(onCreated);
  session.detached.addEventListener("abort", () => browser.tabs.onCreated.removeListener(onCreated));
  return () => Promise.all(closing);
}
