/**
 * A Tab that leaves the page moves the browser's own focus on by one place, even while that is in DevTools: to the tab
 * strip, the address bar, and at last the page. Nothing prevents that, and no extension API can move it back. So we make
 * everything in the page inert for a moment, and tab the other way until the panel says that it has focus again.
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
/** With `transition: all allow-discrete`, an element would stay inert after that sheet has gone. */
const NO_LINGERING = { css: "* { transition-behavior: normal !important }", origin: "USER" } as const;

/** The panel needs only those since it last had focus. */
const REMEMBERED_TABS = 500;

/** Runs in each frame. While `hides`, the page hears of no key and no change of focus. Afterwards focus is as it was, or nowhere. */
function hideKeysInPage(hides: boolean, leavesNoFocus: boolean): void {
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
    if (!leavesNoFocus && focused !== document.body && !(focused instanceof HTMLIFrameElement)) {
      (focused as HTMLElement | null)?.focus({ preventScroll: true });
    }
    // Reading the layout brings every style up to date.
    document.documentElement.getBoundingClientRect();
    hiding.abort();
  };
}

export class FocusReturn {
  readonly #tabId: number;
  readonly #press: (key: string) => Promise<void>;
  #tabbedAt: number[] = [];
  #wayBack = "Shift+Tab";
  /** Tabbing does not lead to the panel, as when DevTools has a window of its own. */
  #isFutile = false;
  #underWay: Promise<void> | undefined;

  constructor(tabId: number, press: (key: string) => Promise<void>) {
    this.#tabId = tabId;
    this.#press = press;
  }

  noteTab(key: string): void {
    this.#tabbedAt = [...this.#tabbedAt.slice(-REMEMBERED_TABS), Date.now()];
    this.#wayBack = key === "Tab" ? "Shift+Tab" : "Tab";
  }

  /** Only after a Tab that may have left the page, or when the page is no longer being judged. */
  perform(leavesNoFocus: boolean): Promise<void> {
    // A run may be stopped meanwhile, and two at once would leave the page deaf to keys.
    this.#underWay ??= this.#try(leavesNoFocus).finally(() => {
      this.#underWay = undefined;
    });
    return this.#underWay;
  }

  async #try(leavesNoFocus: boolean): Promise<void> {
    if (this.#isFutile || this.#tabbedAt.length === 0) return;
    const time = new AbortController();
    if (await settlesWithin(LONGEST_TRY_MS, this.#pressUntilBack(time.signal, leavesNoFocus))) return;
    this.#isFutile = true;
    time.abort();
  }

  async #pressUntilBack(time: AbortSignal, leavesNoFocus: boolean): Promise<void> {
    const request: FocusRequest = { reclaimFocusIn: this.#tabId, tabbedAt: this.#tabbedAt };
    const isAway = async (): Promise<boolean> =>
      (await browser.runtime.sendMessage(request).catch(() => false)) === true;
    if (!(await isAway()) || time.aborted) return;
    const target = { tabId: this.#tabId, allFrames: true };
    const hideKeys = (hides: boolean): Promise<unknown> =>
      browser.scripting.executeScript({
        target,
        injectImmediately: true,
        func: hideKeysInPage,
        args: [hides, leavesNoFocus],
      });
    try {
      await hideKeys(true);
      time.throwIfAborted();
      for (const sheet of [NO_LINGERING, NOTHING_FOCUSABLE]) await browser.scripting.insertCSS({ target, ...sheet });
      while (!time.aborted) {
        await this.#press(this.#wayBack);
        await pause(FOCUS_MOVE_MS);
        if (!(await isAway())) return;
      }
    } finally {
      await browser.scripting.removeCSS({ target, ...NOTHING_FOCUSABLE }).catch(noteGone);
      await hideKeys(false).catch(noteGone);
      await browser.scripting.removeCSS({ target, ...NO_LINGERING }).catch(noteGone);
    }
  }
}
