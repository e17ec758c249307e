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

/** Whether reloading the inspected page might lose something. The browser's own pages, its error pages too, do not say. */
export async function findUnsavedWork(): Promise<UnsavedWork | undefined> {
  const work = await evaluate(
    `(${unsavedWorkInPage})(typeof getEventListeners === "function" ? getEventListeners : undefined)`,
  ).catch(() => "unknown");
  return work === "edited" || work === "beforeunload" || work === "unknown" ? work : undefined;
}
