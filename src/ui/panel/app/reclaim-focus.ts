/** The panel's side of `worker/driver/focus-return.ts`. */
import browser from "webextension-polyfill";
import { focusRequestSchema } from "../../../core/protocol/panel-focus.ts";
import { tabId } from "../state/tab.ts";

/** Focus that leaves later than this after a run's Tab was moved by the user. */
const TAB_EFFECT_MS = 500;

export function reclaimFocusOnRequest(): void {
  let lost: { from: Element | null; at: number } | undefined;
  addEventListener("blur", () => {
    lost ??= { from: document.activeElement, at: Date.now() };
  });
  // By the user's own hand. The browser may hand focus back to any control, which is then not the one to remember.
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (lost = undefined), true);

  /** Resolves to whether the panel is still without focus. */
  async function reclaim(tabbedAt: number[]): Promise<boolean> {
    if (!lost) return false;
    const { from, at } = lost;
    const isOnShow = document.documentElement.clientWidth > 0;
    if (isOnShow && tabbedAt.some((time) => at >= time && at - time < TAB_EFFECT_MS)) {
      window.focus();
      if (from instanceof HTMLElement) from.focus({ preventScroll: true });
      if (!document.hasFocus()) return true;
    }
    lost = undefined;
    return false;
  }

  browser.runtime.onMessage.addListener((message: unknown) => {
    const request = focusRequestSchema.safeParse(message).data;
    return request?.reclaimFocusIn === tabId.value ? reclaim(request.tabbedAt) : undefined;
  });
}
