/** The panel's side of `worker/driver/focus-return.ts`. */
import browser from "webextension-polyfill";
import { focusRequestSchema } from "../../../core/protocol/panel-focus.ts";
import { tabId } from "../state/tab.ts";

/** Focus that leaves later than this after a run's Tab was moved by the user. */
const TAB_EFFECT_MS = 500;

/** Once the browser's focus is back, DevTools puts it on its own first or last control, at most this much later. */
const HANDOVER_MS = 1_000;

interface Place {
  element: Element | null;
  at: number;
}

function focus({ element }: Place): void {
  window.focus();
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

export function reclaimFocusOnRequest(): void {
  let lost: Place | undefined;
  let reclaimed: Place | undefined;
  const handedOver = (): Place | undefined =>
    reclaimed && Date.now() - reclaimed.at < HANDOVER_MS ? reclaimed : undefined;
  function undoHandover(): void {
    const place = handedOver();
    if (place) focus(place);
  }
  addEventListener("blur", () => {
    lost ??= { element: handedOver()?.element ?? document.activeElement, at: Date.now() };
    setTimeout(undoHandover);
  });
  addEventListener("focusin", undoHandover);
  // By the user's own hand. The browser may hand focus back to any control, which is then not the one to remember.
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (lost = reclaimed = undefined), true);

  /** Resolves to whether the panel is still without focus. */
  async function reclaim(tabbedAt: number[]): Promise<boolean> {
    if (!lost) return false;
    const { element, at } = lost;
    const isOnShow = document.documentElement.clientWidth > 0;
    if (isOnShow && tabbedAt.some((time) => at >= time && at - time < TAB_EFFECT_MS)) {
      focus(lost);
      if (!document.hasFocus()) return true;
      reclaimed = { element, at: Date.now() };
    }
    lost = undefined;
    return false;
  }

  browser.runtime.onMessage.addListener((message: unknown) => {
    const request = focusRequestSchema.safeParse(message).data;
    return request?.reclaimFocusIn === tabId.value ? reclaim(request.tabbedAt) : undefined;
  });
}
