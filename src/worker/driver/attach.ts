import browser, { type Tabs } from "webextension-polyfill";
import { messageOf } from "../../core/trace/message-of.ts";
import { RunEnd } from "../../engine/driver/run-end.ts";
import { noteGone, pause } from "../../engine/driver/waiting.ts";
import { refusalOf } from "../../extension/refusal.ts";
import { DebuggerSession } from "../cdp/debugger-session.ts";

const FOREIGN_FRAME =
  "Another extension, such as a password manager or the PDF viewer, has a frame in this page, and the browser lets no debugger near it. Turn that extension off for this site, or use the command line.";

/** A tab that is closing is still listed for a moment after its debugger has gone. */
const TAB_CLOSE_MS = 200;
const BLANK_POLL_MS = 20;
const BLANK_POLLS = 250;

const findTab = (tabId: number): Promise<Tabs.Tab | undefined> => browser.tabs.get(tabId).catch(noteGone);

/** No debugger may attach to a page of the browser's, such as a new tab, even to take it elsewhere. */
async function leaveBrowserPage(tabId: number): Promise<void> {
  const isAttachable = async (): Promise<boolean> => {
    const target = (await chrome.debugger.getTargets()).find((target) => target.tabId === tabId);
    return !target?.url || target.url === "about:blank" || !(await refusalOf(target.url));
  };
  if (await isAttachable()) return;
  await browser.tabs.update(tabId, { url: "about:blank" });
  for (let polls = 0; polls < BLANK_POLLS && (await findTab(tabId))?.status === "loading"; polls++) {
    await pause(BLANK_POLL_MS);
  }
}

export async function attachDebugger(tabId: number): Promise<DebuggerSession> {
  await leaveBrowserPage(tabId);
  try {
    return await DebuggerSession.attach(tabId);
  } catch (error) {
    const message = messageOf(error);
    const isForeignFrame = message.includes("chrome-extension://");
    throw new RunEnd(
      "error",
      isForeignFrame ? FOREIGN_FRAME : `The browser would not let us drive this tab: ${message}`,
    );
  }
}

/** Chrome gives `target_closed` also when the tab shows something that a debugger may not see. */
export async function explainDetach(tabId: number, reason: string): Promise<RunEnd> {
  if (reason === "canceled_by_user") return new RunEnd("stopped", "Debugging was cancelled in the browser's banner.");
  await pause(TAB_CLOSE_MS);
  const tab = await findTab(tabId);
  if (!tab) return new RunEnd("error", "The tab was closed.");
  if (await refusalOf(tab.url)) return new RunEnd("stopped", "The tab went to a page that extensions cannot work on.");
  return new RunEnd("error", `The browser took the debugger away. The usual cause: ${FOREIGN_FRAME}`);
}
