import { originOf, POINTER_INPUT, type SentryReport } from "../../core/guard/page-rules.ts";

/** Screen-reader users press Control to silence speech, and hold Insert or Caps Lock for their reader's commands. */
export const LONE_MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Insert"];

function hasFrameAt(url: string, owner: Window): boolean {
  return Array.from({ length: owner.length }, (_, index) => owner[index]).some(
    // The prototype of a window of another origin is null.
    (frame) => frame && ((Object.getPrototypeOf(frame) && frame.location.href === url) || hasFrameAt(url, frame)),
  );
}

/** Runs in an isolated world of each frame, and tells the worker what the page must not be able to fake or hide. */
export function installSentry(binding: (payload: string) => void): void {
  const report = (message: SentryReport): void => binding(JSON.stringify(message));
  addEventListener(
    "keydown",
    ({ isTrusted, key }) => isTrusted && key && !LONE_MODIFIERS.includes(key) && report({ kind: "input", input: key }),
    true,
  );
  addEventListener(
    "pointerdown",
    ({ isTrusted }) => isTrusted && report({ kind: "input", input: POINTER_INPUT }),
    true,
  );

  // A sandboxed or blank document has no storage, and throws when asked for it.
  if (window !== window.top || (self.origin === "null" && location.protocol !== "file:")) return;
  const origin = originOf(location.href);
  const entriesOf = (area: Storage): [string, string][] =>
    Array.from({ length: area.length }, (_, index) => area.key(index) ?? "").map((key) => [
      key,
      area.getItem(key) ?? "",
    ]);
  report({ kind: "storage", snapshot: { origin, local: entriesOf(localStorage), session: entriesOf(sessionStorage) } });
  addEventListener("storage", ({ isTrusted, storageArea, key, newValue, url }) => {
    if (!isTrusted || storageArea !== localStorage || hasFrameAt(url, window)) return;
    report({ kind: "foreign-storage", origin, key, value: newValue });
  });
}
