/**
 * Chromium refuses an extension's debugger every command while any frame of the tab is at `about:srcdoc#fragment`. It
 * accepts `about:srcdoc`. Scripts can still be injected, so the fragment is removed from there.
 */
import browser from "webextension-polyfill";
import { messageOf } from "../../core/trace/message-of.ts";

const REFUSAL = /^Cannot access contents of /;
/** A frame may set its fragment again between the removal and the command. */
const TRIES = 5;

/** Runs in each frame. It fires no event, and leaves the scroll position and `:target` as they are. */
function removeFragment(): void {
  if (location.href.startsWith("about:srcdoc#")) history.replaceState(history.state, "", "about:srcdoc");
}

/** Calls `chrome.debugger`, and again if such a frame was in the way. A refused command has had no effect. */
export async function despiteSrcdocFragments<T>(tabId: number, call: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await call();
    } catch (error) {
      if (tries === TRIES || !REFUSAL.test(messageOf(error))) throw error;
      const target = { tabId, allFrames: true };
      await browser.scripting.executeScript({ target, injectImmediately: true, func: removeFragment });
    }
  }
}
