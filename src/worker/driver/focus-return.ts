/**
 * A Tab that leaves the page moves the browser's own focus on by one place, even while that is in DevTools: to the tab
 * strip, the address bar, and at last the page. No extension API can move it back. So, between one document and the
 * next, we press Shift+Tab on a page that has nothing to focus, until the panel says that it has focus again.
 */
import browser from "webextension-polyfill";
import type { FocusRequest } from "../../core/protocol/panel-focus.ts";
import { noteGone, pause, settlesWithin } from "../../engine/driver/waiting.ts";

/** Enough to go right round the browser's window. A hung page is waited for no longer. */
const LONGEST_TRY_MS = 3_000;
/** The browser has moved its focus, and told DevTools, within this time of the key. */
const FOCUS_MOVE_MS = 30;

/** A user's style sheet also reaches into shadow roots and modal dialogs. */
const NOTHING_FOCUSABLE = { css: "* { interactivity: inert !important }", origin: "USER" } as const;

/** Runs in each frame. While `hides`, the page hears of no key and no change of focus. Afterwards focus is as it was. */
function hideKeysInPage(hides: boolean): void {
  const own = globalThis as { showKeysAgain?: () => void };
  if (!hides) {
    own.showKeysAgain?.();
    return;
  }
  const hiding = new AbortController();
  for (const type of ["keydown", "keyup", "blur", "focus", "focusin", "focusout", "change"]) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true, signal: hiding.signal });
  }
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  own.showKeysAgain = () => {
    if (focused !== document.body && !(focused instanceof HTMLIFrameElement)) {
      (focused as HTMLElement | null)?.focus({ preventScroll: true });
    }
    hiding.abort();
  };
}

export class FocusReturn {
  readonly #tabId: number;
  readonly #pressShiftTab: () => Promise<void>;
  #tabbedAt: number[] = [];
  /** Shift+Tab does not lead to the panel, as when DevTools has a window of its own. */
  #isFutile = false;

  constructor(tabId: number, pressShiftTab: () => Promise<void>) {
    this.#tabId = tabId;
    this.#pressShiftTab = pressShiftTab;
  }

  noteTab(): void {
    this.#tabbedAt.push(Date.now());
  }

  /** Only for a page that is no longer being judged. */
  async perform(): Promise<void> {
    if (this.#isFutile || this.#tabbedAt.length === 0) return;
    const time = new AbortController();
    if (await settlesWithin(LONGEST_TRY_MS, this.#pressUntilBack(time.signal))) return;
    this.#isFutile = true;
    time.abort();
  }

  async #pressUntilBack(time: AbortSignal): Promise<void> {
    const request: FocusRequest = { reclaimFocusIn: this.#tabId, tabbedAt: this.#tabbedAt.splice(0) };
    const isAway = async (): Promise<boolean> =>
      (await browser.runtime.sendMessage(request).catch(() => false)) === true;
    if (!(await isAway()) || time.aborted) return;
    const target = { tabId: this.#tabId, allFrames: true };
    const hideKeys = (hides: boolean): Promise<unknown> =>
      browser.scripting.executeScript({ target, injectImmediately: true, func: hideKeysInPage, args: [hides] });
    try {
      await hideKeys(true);
      time.throwIfAborted();
      await browser.scripting.insertCSS({ target, ...NOTHING_FOCUSABLE });
      while (!time.aborted) {
        await this.#pressShiftTab();
        await pause(FOCUS_MOVE_MS);
        if (!(await isAway())) return;
      }
    } finally {
      await browser.scripting.removeCSS({ target, ...NOTHING_FOCUSABLE }).catch(noteGone);
      await hideKeys(false).catch(noteGone);
    }
  }
}
