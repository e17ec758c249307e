import browser from "webextension-polyfill";
import { refusalOf } from "../../../extension/refusal.ts";
import { tabId } from "../state/tab.ts";
import { evaluate } from "./evaluate.ts";

export type UnsavedWork = "edited" | "beforeunload" | "unknown";

export const UNSAVED_WORK: Record<UnsavedWork, string> = {
  edited: "Fields on this page were edited, and a reload would lose that.",
  beforeunload: "This page listens for being left, so it may hold unsaved work that a reload would lose.",
  unknown: "This page could not be asked whether it holds unsaved work, which a reload would lose.",
};

function unsavedWorkInPage(listenersOf?: (target: EventTarget) => Record<string, unknown[]>): UnsavedWork | null {
  // The undo stack also knows of rich-text editors, shadow roots, and fields whose default a framework keeps in step.
  if (document.queryCommandEnabled("undo") || document.querySelector(":user-valid, :user-invalid")) return "edited";
  return window.onbeforeunload || listenersOf?.(window).beforeunload?.length ? "beforeunload" : null;
}

/** By the tab's own address: DevTools tells extensions of no navigation to such a page. Firefox gives a panel no `tabs`. */
export const isClosedToExtensions = async (): Promise<boolean> =>
  Boolean(browser.tabs) && (await refusalOf((await browser.tabs.get(tabId.value)).url)) !== undefined;

/** Whether reloading the inspected page might lose something. An error page does not say. */
export async function findUnsavedWork(): Promise<UnsavedWork | undefined> {
  if (await isClosedToExtensions()) return undefined;
  const work = await evaluate(
    `(${unsavedWorkInPage})(typeof getEventListeners === "function" ? getEventListeners : undefined)`,
  ).catch(() => "unknown");
  return work === "edited" || work === "beforeunload" || work === "unknown" ? work : undefined;
}
